package dev.sluice.admin.pauses;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

public record PauseRoutes(PauseService pauses) {
    private static final Shape SERVER = Shape.text("A server's name.");
    private static final Shape TOOL = Shape.text("A tool's name.");
    private static final Shape USER = Shape.text("An email address, or `account:NAME`.");
    private static final Shape PAUSE = Shape.named("Pause")
            .with("server", SERVER.orNull())
            .with("tool", TOOL.orNull())
            .with("user", USER.orNull())
            .with("reason", Shape.text("For the activity log."))
            .with("by", Shape.text("In replies: who paused it."))
            .with("at", Shape.time("In replies: when."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /pauses", Audience.MEMBER, "List what is paused", this::list).lists(PAUSE),
                new ApiRoute(
                                "POST /pauses",
                                Audience.MEMBER,
                                "Stop the calls that match all that is named, as an admin or the server's manager",
                                this::pause)
                        .takes(PAUSE)
                        .gives(201, PAUSE),
                new ApiRoute("DELETE /pauses", Audience.ADMIN, "Resume", this::resume)
                        .query("server", SERVER)
                        .query("tool", TOOL)
                        .query("user", USER));
    }

    private Response list(ApiCall call) {
        return Replies.list(
                call.paging()
                        .byKey(
                                pauses.list(call.member()),
                                entry -> entry.pause().describe()),
                PauseRoutes::json);
    }

    private Response pause(ApiCall call) {
        record Wanted(Pause pause, String reason) {}
        Wanted wanted = call.body(body -> new Wanted(
                pause(key -> body.find(key, Values::text).orElse(null)), body.get("reason", String::strip, "")));
        return Response.json(201, json(pauses.pause(call.member(), wanted.pause, wanted.reason)));
    }

    private Response resume(ApiCall call) {
        pauses.resume(call.member(), pause(call::query));
        return Replies.done();
    }

    private static Pause pause(Function<String, @Nullable String> field) {
        try {
            return new Pause(field.apply("server"), field.apply("tool"), field.apply("user"));
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private static JsonNode json(PauseStore.Entry entry) {
        return PauseService.json(entry.pause())
                .put("reason", entry.reason())
                .put("by", entry.by())
                .put("at", Replies.time(entry.at()));
    }
}
