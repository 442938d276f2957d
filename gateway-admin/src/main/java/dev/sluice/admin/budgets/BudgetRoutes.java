package dev.sluice.admin.budgets;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.policy.budget.Balance;
import dev.sluice.policy.budget.Balances;
import dev.sluice.policy.budget.Every;
import dev.sluice.policy.budget.Measure;
import java.util.List;
import tools.jackson.databind.JsonNode;

public record BudgetRoutes(BudgetService budgets) {
    private static final String WHOSE = "An email address, `account:NAME`, `team:NAME` or `server:NAME`.";
    private static final Shape BALANCE = Shape.named("Balance")
            .needing("budget", Shape.text("The budget's name."))
            .needing("for", Shape.text(WHOSE))
            .needing("measure", Shape.oneOf("Amounts are bytes, or estimated credits.", Measure.class))
            .needing("every", Shape.oneOf("How often it starts afresh.", Every.class))
            .needing("allowed", Shape.number("For this period, with top-ups."))
            .needing("topped_up", Shape.number("Added for this period."))
            .needing("used", Shape.number("With what running calls have reserved."))
            .needing("left", Shape.number("Never below zero."))
            .needing("resets_at", Shape.time("When the period ends."));
    private static final Shape TOP_UP = Shape.named("TopUp")
            .needing("for", Shape.text(WHOSE))
            .needing("amount", Shape.text("A size such as `1TB`, or a number of credits."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute(
                                "GET /me/budgets",
                                Audience.MEMBER,
                                "List what is left of your budgets",
                                call -> list(call, budgets.mine(call.member())))
                        .lists(BALANCE),
                new ApiRoute(
                                "GET /balances",
                                Audience.ADMIN,
                                "List what is left of every budget",
                                call -> list(call, budgets.all(call.member())))
                        .query("for", Shape.text(WHOSE))
                        .lists(BALANCE),
                new ApiRoute(
                                "POST /budgets/{name}/top-ups",
                                Audience.ADMIN,
                                "Raise a budget until it resets",
                                this::topUp)
                        .takes(TOP_UP)
                        .gives(BALANCE));
    }

    private static Response list(ApiCall call, List<Balance> balances) {
        String whose = call.query("for");
        List<Balance> wanted = balances.stream()
                .filter(balance -> whose == null || whose.equalsIgnoreCase(Balances.whose(balance)))
                .toList();
        return Replies.list(BudgetService.page(wanted, call.paging()), BudgetRoutes::json);
    }

    private Response topUp(ApiCall call) {
        record TopUp(String whose, String amount) {}
        TopUp asked = call.body(body -> new TopUp(body.get("for", Values::text), body.get("amount", Values::text)));
        return Replies.ok(json(budgets.topUp(call.member(), call.path("name"), asked.whose(), asked.amount())));
    }

    private static JsonNode json(Balance balance) {
        Measure measure = balance.budget().measure();
        return Json.object()
                .put("budget", balance.budget().name())
                .put("for", Balances.whose(balance))
                .put("measure", Values.label(measure))
                .put("every", Values.label(balance.budget().every()))
                .put("allowed", measure.value(balance.allowed()))
                .put("topped_up", measure.value(balance.toppedUp()))
                .put("used", measure.value(balance.used()))
                .put("left", measure.value(balance.left()))
                .put("resets_at", Replies.time(balance.period().end().toInstant()));
    }
}
