package dev.sluice.admin.config;

import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

public record StatusRoutes(LiveConfiguration configuration) {
    private static final Shape STATUS = Shape.named("ConfigurationStatus")
            .needing("file", Shape.text("The file of the process that answers."))
            .needing("loaded_at", Shape.time("When it was last read and found good."))
            .needing("error", Shape.text("Why its latest edit was not taken.").orNull())
            .needing("restart_needed", Shape.texts("The keys whose change waits for a restart."))
            .needing("in_force", Shape.flag("False if another replica has since published a different file."));

    public List<ApiRoute> routes() {
        return List.of(new ApiRoute(
                        "GET /configuration",
                        Audience.ADMIN,
                        "Show whether the file's latest edit was taken",
                        call -> status())
                .gives(STATUS));
    }

    private Response status() {
        LiveConfiguration.Status status = configuration.status();
        ObjectNode json = Json.object()
                .put("file", status.file())
                .put("loaded_at", Replies.time(status.loadedAt()))
                .put("error", status.error())
                .put("in_force", status.inForce());
        status.restartNeeded().forEach(json.putArray("restart_needed")::add);
        return Replies.ok(json);
    }
}
