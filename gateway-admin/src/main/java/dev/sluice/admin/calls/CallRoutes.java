package dev.sluice.admin.calls;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

public record CallRoutes(CallService calls) {
    private static final String WHEN = " A date, a time with its zone, or a time ago such as `2h`.";
    private static final Shape OUTCOME = Shape.oneOf("How it ended.", Outcome.class);
    private static final Shape CALL = Shape.named("Call")
            .needing("id", Shape.text("Rises with time."))
            .needing("at", Shape.time("When it was decided."))
            .needing("caller", Shape.text("An email address, or `account:NAME`."))
            .with("teams", Shape.texts("The caller's, at the time."))
            .with("via", Shape.text("The credential's name."))
            .with("client", Shape.text("What the MCP client calls itself.").orNull())
            .needing("server", Shape.text("The server's name."))
            .needing("tool", Shape.text("The upstream's name for the tool."))
            .needing("arguments", Shape.any("With secrets redacted."))
            .with("decision", Shape.oneOf("What Sluice decided.", Decision.class))
            .needing("outcome", OUTCOME)
            .with("detail", Shape.text("Why, where the outcome does not say.").orNull())
            .with("duration_ms", Shape.number("Null while it runs.").orNull())
            .with("upstream_user", Shape.text("Whom it ran as.").orNull())
            .with("upstream_role", Shape.text("Under which role.").orNull())
            .with("query_id", Shape.text("The upstream's id for the query.").orNull())
            .with(
                    "actual_bytes",
                    Shape.integer("What it scanned, once Snowflake has reported it.")
                            .orNull())
            .with(
                    "actual_credits",
                    Shape.number("What Snowflake attributes to it.").orNull())
            .with("count", Shape.integer("How many refusals the row stands for."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /calls", Audience.MEMBER, "List tool calls, newest first", this::list)
                        .query("since", Shape.text("Inclusive." + WHEN))
                        .query("until", Shape.text("Exclusive." + WHEN))
                        .query("caller", Shape.text("An email address, or `account:NAME`."))
                        .query("server", Shape.text("Its managers get everybody's calls to it."))
                        .query("tool", Shape.text("The upstream's name for the tool."))
                        .query("outcome", OUTCOME)
                        .query("table", Shape.text("A table that the call's SQL names."))
                        .lists(CALL),
                new ApiRoute("GET /calls/{id}", Audience.MEMBER, "Show one tool call", this::get).gives(CALL));
    }

    /** As the log has it, also for an account that no longer exists. */
    public static String callerName(String written) {
        return written.startsWith(User.ACCOUNT_PREFIX) ? written : User.email(written);
    }

    private Response list(ApiCall call) {
        Function<String, Instant> time = written -> Units.instant(written, Instant.now());
        var filter = new CallHistory.Filter(
                call.query("since", time).orElse(null),
                call.query("until", time).orElse(null),
                call.query("caller", CallRoutes::callerName).orElse(null),
                call.query("server"),
                call.query("tool"),
                call.query("outcome", Values.oneOf(Outcome.class)).orElse(null),
                call.query("table"));
        return Replies.list(calls.list(call.member(), filter, call.paging()), CallRoutes::json);
    }

    private Response get(ApiCall call) {
        String id = call.path("id");
        try {
            return Replies.ok(json(calls.get(call.member(), Long.parseLong(id))));
        } catch (NumberFormatException e) {
            throw AdminException.notFound("call", id);
        }
    }

    private static JsonNode json(LoggedCall call) {
        return Json.MAPPER
                .getNodeFactory()
                .rawValueNode(new RawValue(RawJson.of(CallJson.of(call)).toString()));
    }
}
