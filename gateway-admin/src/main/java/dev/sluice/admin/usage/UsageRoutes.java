package dev.sluice.admin.usage;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.calls.CallRoutes;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.usage.Range;
import dev.sluice.core.usage.Sums;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public record UsageRoutes(UsageService usage) {
    private static final Shape SPEND = Shape.object("Of calls that reached an upstream.")
            .needing("estimated_bytes", Shape.number("What their plans said they would scan."))
            .needing("estimated_credits", Shape.number("From their durations."));
    private static final Shape FIGURES = SPEND.needing("calls", Shape.integer("Also those that were refused."))
            .needing("failed", Shape.mapOf("By outcome.", Shape.integer("Calls.")))
            .needing("stopped", Shape.mapOf("Held or refused by a policy, by outcome.", Shape.integer("Calls.")))
            .needing(
                    "duration_ms",
                    Shape.mapOf(
                            "`p50`, `p75`, `p90` and `p99`.",
                            Shape.number("Within 3.2%.").orNull()));
    private static final Shape SENT = SPEND.needing("calls", Shape.integer("That were sent."));
    private static final Shape OVERVIEW = Shape.named("Usage")
            .needing("total", FIGURES)
            .needing(
                    "points",
                    Shape.listOf(
                            "Oldest first.",
                            FIGURES.needing("at", Shape.time("Its start."))
                                    .needing("per_second", Shape.number("Calls."))))
            .needing(
                    "tools",
                    Shape.listOf(
                            "The most called first.",
                            FIGURES.needing("server", Shape.text("Its server."))
                                    .needing(
                                            "tool",
                                            Shape.text("The upstream's name; `*` for those that do not exist."))))
            .needing("users", Shape.listOf("The costliest first.", SENT.needing("user", Shape.text("Who."))))
            .needing(
                    "costliest",
                    Shape.listOf(
                            "Up to ten calls.",
                            SPEND.needing("id", Shape.text("In the call log."))
                                    .needing("at", Shape.time("When it began."))));
    private static final Shape LINE = SENT.needing(
            "estimated_cost", Shape.number("Null without `credit_price`.").orNull());
    private static final Shape REPORT = Shape.named("UsageReport")
            .needing("month", Shape.text("In UTC."))
            .needing("note", Shape.text("What the estimates leave out."))
            .needing("total", LINE)
            .needing(
                    "lines",
                    Shape.listOf(
                            "The costliest first.",
                            LINE.needing("teams", Shape.texts("All that its people were in."))
                                    .needing("people", Shape.integer("How many made calls."))));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /usage", Audience.MEMBER, "Add up tool calls over a range of time", this::overview)
                        .query("range", Shape.oneOf("`24h` by default.", Range.labels()))
                        .query("server", Shape.text("The server's name."))
                        .query("tool", Shape.text("The upstream's name for the tool."))
                        .query("user", Shape.text("An email address, or `account:NAME`."))
                        .query("team", Shape.text("One that the caller was in at the time."))
                        .gives(OVERVIEW),
                new ApiRoute("GET /usage/report", Audience.MEMBER, "Estimate a month's spend by team", this::report)
                        .query("month", Shape.text("As in `2027-01`; this one by default."))
                        .gives(REPORT));
    }

    private Response overview(ApiCall call) {
        Overview overview = usage.overview(
                call.member(),
                call.query("range", Range::parse).orElse(Range.DAY),
                new UsageService.Question(
                        call.query("server"),
                        call.query("tool"),
                        call.query("user", CallRoutes::callerName).orElse(null),
                        call.query("team")));
        ObjectNode json = Json.object().set("total", json(overview.total()));
        put(
                json,
                "points",
                overview.points(),
                point -> json(point.figures())
                        .put("at", Replies.time(point.at()))
                        .put("per_second", point.figures().calls() / point.seconds()));
        put(
                json,
                "tools",
                overview.tools(),
                tool -> json(tool.figures()).put("server", tool.server()).put("tool", tool.name()));
        put(json, "users", overview.users(), user -> json(user.sums()).put("user", user.name()));
        put(
                json,
                "costliest",
                overview.costliest(),
                query -> json(new Sums()
                                .add(
                                        1,
                                        (double) query.cost().bytes(),
                                        query.cost().nanocredits()))
                        .put("id", Long.toString(query.cost().id()))
                        .put("at", Replies.time(query.at())));
        return Replies.ok(json);
    }

    private Response report(ApiCall call) {
        Report report = usage.report(
                call.member(),
                call.query("month", Report::parseMonth).orElse(usage.months().get(0)));
        Function<Sums, ObjectNode> priced = sums -> json(sums).put("estimated_cost", report.cost(sums));
        ObjectNode json = Json.object()
                .put("month", report.month().toString())
                .put("note", Report.LEAVES_OUT)
                .set("total", priced.apply(report.total()));
        put(
                json,
                "lines",
                report.lines(),
                line -> priced.apply(line.sums()).putPOJO("teams", line.teams()).put("people", line.people()));
        return Replies.ok(json);
    }

    private static ObjectNode json(Figures figures) {
        ObjectNode json = json(figures.sent()).put("calls", figures.calls());
        for (Figures.Kind kind : List.of(Figures.Kind.FAILED, Figures.Kind.STOPPED)) {
            ObjectNode counts = json.putObject(Values.label(kind));
            figures.outcomes(kind).forEach(outcome -> counts.put(Values.label(outcome), figures.calls(outcome)));
        }
        ObjectNode durations = json.putObject("duration_ms");
        Figures.PERCENTILES.forEach(percentile -> durations.put("p" + percentile, figures.milliseconds(percentile)));
        return json;
    }

    private static ObjectNode json(Sums sums) {
        return Json.object()
                .put("calls", sums.calls())
                .put("estimated_bytes", Math.round(sums.bytes()))
                .put("estimated_credits", sums.credits());
    }

    private static <T> void put(ObjectNode json, String name, List<T> items, Function<T, JsonNode> item) {
        json.putArray(name).addAll(items.stream().map(item).toList());
    }
}
