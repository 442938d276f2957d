package dev.sluice.admin.channels;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.ChannelChecks;
import java.util.List;

public record ChannelRoutes(ChannelService channels) {
    private static final Shape TEST = Shape.named("ChannelTest")
            .needing("delivered", Shape.flag("Whether the service took the message."))
            .needing("error", Shape.text("Why it did not.").orNull());
    private static final Shape STATUS = Shape.named("ChannelStatus")
            .needing("pending", Shape.integer("How many messages wait."))
            .needing("last_attempt_at", Shape.time("On any replica.").orNull())
            .needing("last_error", Shape.text("Why that attempt failed.").orNull());

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("POST /channels/{name}/test", Audience.ADMIN, "Send a test notification now", this::test)
                        .gives(TEST),
                new ApiRoute("GET /channels/{name}/status", Audience.ADMIN, "Show how delivery is going", this::status)
                        .gives(STATUS));
    }

    private Response test(ApiCall call) {
        ChannelChecks.TestResult result = channels.sendTest(call.member(), call.path("name"));
        return Replies.ok(Json.object().put("delivered", result.delivered()).put("error", result.error()));
    }

    private Response status(ApiCall call) {
        ChannelChecks.Status status = channels.status(call.member(), call.path("name"));
        return Replies.ok(Json.object()
                .put("pending", status.pending())
                .put("last_attempt_at", Replies.time(status.lastAttemptAt()))
                .put("last_error", status.lastError()));
    }
}
