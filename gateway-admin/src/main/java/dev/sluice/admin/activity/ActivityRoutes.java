package dev.sluice.admin.activity;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

public record ActivityRoutes(ActivityService activity) {
    private static final Shape ENTRY = Shape.named("Activity")
            .needing("id", Shape.text("Rises with time."))
            .needing("at", Shape.time("When."))
            .needing("actor", Shape.text("A user, or `operator` for the file and the command line."))
            .needing("via", Shape.text("The credential, `file`, or `cli:` and the system's user."))
            .needing("action", Shape.text("As in `server.update`."))
            .needing("subject", Shape.text("The name or id of what changed."))
            .needing("server", Shape.text("The server that it concerns.").orNull())
            .needing("before", Shape.any("Null if it did not exist."))
            .needing("after", Shape.any("Null if it no longer exists."));

    public List<ApiRoute> routes() {
        return List.of(new ApiRoute("GET /activity", Audience.MEMBER, "List changes, newest first", this::list)
                .query("actor", Shape.text("Who made the change."))
                .query("action", Shape.text("As in `token.create`."))
                .query("subject", Shape.text("What changed."))
                .query("server", Shape.text("Anybody but an admin must name a server that they manage."))
                .lists(ENTRY));
    }

    private Response list(ApiCall call) {
        var filter = new ActivityLog.Filter(
                call.query("actor"), call.query("action"), call.query("subject"), call.query("server"));
        return Replies.list(activity.list(call.member(), filter, call.paging()), ActivityRoutes::json);
    }

    public static JsonNode json(ActivityLog.Entry entry) {
        Activity change = entry.activity();
        return Json.object()
                .put("id", Long.toString(entry.id()))
                .put("at", Replies.time(entry.at()))
                .put("actor", entry.actor().name())
                .put("via", entry.actor().via())
                .put("action", change.action())
                .put("subject", change.subject())
                .put("server", change.server())
                .set("before", change.before())
                .set("after", change.after());
    }
}
