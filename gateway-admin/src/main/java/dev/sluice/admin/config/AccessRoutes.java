package dev.sluice.admin.config;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Access;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Who holds each role on a server. */
public record AccessRoutes(LiveConfiguration configuration, EntryService entries) {
    private static final Shape ROLES = Shape.object("A server's roles.")
            .needing("own", EntryShapes.ACCESS)
            .needing("effective", EntryShapes.ACCESS);

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute(
                                "GET /servers/{name}/access",
                                Audience.SERVER_MANAGER,
                                "Show a server's roles, without and with its group's",
                                this::show)
                        .gives(ROLES),
                new ApiRoute(
                                "PATCH /servers/{name}/access",
                                Audience.SERVER_MANAGER,
                                "Replace the holders of the roles given",
                                this::share)
                        .takes(EntryShapes.ACCESS)
                        .versioned()
                        .gives(EntryRoutes.shape(EntryKinds.SERVERS)));
    }

    private Response show(ApiCall call) {
        Entry entry = entries.get(call.member(), EntryKinds.SERVERS, call.path("name"));
        Access access = configuration
                .current()
                .permissions(call.member())
                .managedServer(entry.name())
                .access();
        ObjectNode json = Json.object();
        json.set(
                "own",
                Optional.ofNullable(entry.settings())
                        .map(settings -> settings.get("access"))
                        .orElseGet(Json::object));
        ObjectNode effective = json.putObject("effective");
        access.users().written().forEach(effective.putArray("users")::add);
        access.managers().written().forEach(effective.putArray("managers")::add);
        access.approvers().written().forEach(effective.putArray("approvers")::add);
        return Replies.tagged(Replies.ok(json), entry.version());
    }

    private Response share(ApiCall call) {
        JsonNode patch = Json.object().set("access", call.body());
        return EntryRoutes.reply(
                200, entries.patch(call.member(), EntryKinds.SERVERS, call.path("name"), call.version(), patch));
    }
}
