package dev.sluice.admin.connections;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import java.util.List;

public record ConnectionRoutes(ConnectionService connections) {
    private static final Shape CONNECTION = Shape.named("Connection")
            .needing("server", Shape.text("The server's name."))
            .needing("user", Shape.text("Who consented."))
            .needing(
                    "upstream_user",
                    Shape.text("Who they are at the upstream, if it said.").orNull())
            .needing(
                    "upstream_role", Shape.text("Their role there, if it said.").orNull())
            .needing("connected_at", Shape.time("When they consented."));

    private static final Shape ENDED = Shape.named("Revocation")
            .needing("connections", Shape.texts("The users whose connections ended."))
            .needing("overrides", Shape.texts("The users and accounts whose overrides ended."))
            .needing("note", Shape.text("What remains at the upstream."))
            .needing("sql", Shape.texts("The statements that end it there."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /connections", Audience.MEMBER, "List your own connections", this::own)
                        .lists(CONNECTION),
                new ApiRoute("DELETE /connections/{name}", Audience.MEMBER, "Disconnect from a server", this::leave)
                        .gives(ENDED),
                new ApiRoute(
                                "GET /servers/{name}/connections",
                                Audience.SERVER_MANAGER,
                                "List a server's connections",
                                this::list)
                        .lists(CONNECTION),
                new ApiRoute(
                                "DELETE /servers/{name}/connections/{user}",
                                Audience.SERVER_ADMIN,
                                "Disconnect one user",
                                this::disconnect)
                        .gives(ENDED),
                new ApiRoute(
                                "DELETE /servers/{name}/credentials",
                                Audience.SERVER_ADMIN,
                                "Revoke all tokens of a server",
                                this::revokeAll)
                        .gives(ENDED));
    }

    private Response own(ApiCall call) {
        return Replies.list(connections.own(call.member(), call.paging()), ConnectionJson::of);
    }

    private Response leave(ApiCall call) {
        return Replies.ok(ConnectionJson.of(connections.disconnect(call.member(), call.path("name"))));
    }

    private Response list(ApiCall call) {
        return Replies.list(connections.to(call.member(), call.path("name"), call.paging()), ConnectionJson::of);
    }

    private Response disconnect(ApiCall call) {
        return Replies.ok(
                ConnectionJson.of(connections.disconnect(call.member(), call.path("name"), call.path("user"))));
    }

    private Response revokeAll(ApiCall call) {
        return Replies.ok(ConnectionJson.of(connections.revokeAll(call.member(), call.path("name"))));
    }
}
