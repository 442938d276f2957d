package dev.sluice.admin.snowflake;

import static java.util.Objects.requireNonNull;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.budgets.BudgetService;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.policy.budget.Balance;
import dev.sluice.policy.budget.Balances;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public record SnowflakeRoutes(SnowflakeService snowflake, BudgetService budgets) {
    private static final Shape CHECK = Shape.named("Check")
            .needing("name", Shape.text("What was looked at."))
            .needing("status", Shape.oneOf("How it went.", AccountProbe.Status.class))
            .needing("cause", Shape.text("What is wrong, or why it could not run. A pass may have a remark."))
            .needing("sql", Shape.texts("What mends it, for a Snowflake admin to run."));

    private static final Shape SETTLED = Shape.named("SettledBalance")
            .needing("budget", Shape.text("The budget's name."))
            .needing("for", Shape.text("An email address, `account:NAME`, `team:NAME` or `server:NAME`."))
            .needing("used", Shape.number("By estimate, in the budget's measure."))
            .needing("settled_calls", Shape.integer("How many of the period's calls Snowflake has reported on."))
            .needing("actual_bytes", Shape.integer("What those scanned."))
            .needing("actual_credits", Shape.number("What Snowflake attributes to them."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute(
                                "POST /servers/{name}/doctor",
                                Audience.SERVER_MANAGER,
                                "Check a server's Snowflake side",
                                this::doctor)
                        .gives(Shape.object("The report.").needing("checks", Shape.listOf("In a fixed order.", CHECK))),
                new ApiRoute(
                                "GET /servers/{name}/tool-types",
                                Audience.SERVER_MANAGER,
                                "Ask Snowflake for the types of a server's tools",
                                this::toolTypes)
                        .gives(Shape.mapOf("By the upstream's name.", Shape.text("As in `SYSTEM_EXECUTE_SQL`."))),
                new ApiRoute(
                                "GET /budget-actuals",
                                Audience.ADMIN,
                                "List actual bytes and credits beside each balance",
                                this::settled)
                        .lists(SETTLED));
    }

    private Response doctor(ApiCall call) {
        ObjectNode report = Json.object();
        for (AccountProbe.Check check : snowflake.doctor(call.member(), call.path("name"))) {
            report.withArrayProperty("checks")
                    .addObject()
                    .put("name", check.name())
                    .put("status", Values.label(check.status()))
                    .put("cause", check.cause())
                    .set("sql", Json.MAPPER.valueToTree(check.sql()));
        }
        return Replies.ok(report);
    }

    private Response toolTypes(ApiCall call) {
        return Replies.ok(Json.MAPPER.valueToTree(snowflake.toolTypes(call.member(), call.path("name"))));
    }

    private Response settled(ApiCall call) {
        Slice<Balance> slice = BudgetService.page(budgets.all(call.member()), call.paging());
        Map<Balance, SnowflakeService.Settled> settled = snowflake.settled(slice.items());
        return Replies.list(slice, balance -> json(balance, requireNonNull(settled.get(balance))));
    }

    private static JsonNode json(Balance balance, SnowflakeService.Settled settled) {
        return Json.object()
                .put("budget", balance.budget().name())
                .put("for", Balances.whose(balance))
                .put("used", balance.budget().measure().value(balance.used()))
                .put("settled_calls", settled.calls())
                .put("actual_bytes", settled.bytes())
                .put("actual_credits", settled.credits());
    }
}
