package dev.sluice.admin.config;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.config.Secret;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The same three routes for each kind of entry that has secrets. */
public record SecretRoutes(SecretService secrets) {
    private static final Shape SECRET = Shape.named("Secret")
            .needing("name", Shape.text("Its entry refers to it as `${secret:NAME}`."))
            .needing("version", Shape.text("For If-Match."));

    public List<ApiRoute> routes() {
        return EntryKinds.ALL.stream()
                .filter(kind -> kind.secrets().isPresent())
                .flatMap(this::routes)
                .toList();
    }

    private Stream<ApiRoute> routes(EntryKind kind) {
        String all = " /%s/{name}/secrets".formatted(kind.section());
        return Stream.of(
                new ApiRoute(
                                "GET" + all,
                                Audience.ADMIN,
                                "List the names of a %s's secrets".formatted(kind.noun()),
                                call -> list(kind, call))
                        .lists(SECRET),
                new ApiRoute("PUT" + all + "/{secret}", Audience.ADMIN, "Set a secret", call -> put(kind, call))
                        .takes(Shape.object("The secret.").needing("value", Shape.text("Never shown again.")))
                        .versioned()
                        .gives(SECRET)
                        .gives(201, SECRET),
                new ApiRoute(
                                "DELETE" + all + "/{secret}",
                                Audience.ADMIN,
                                "Delete a secret that is not in use",
                                call -> delete(kind, call))
                        .versioned());
    }

    private Response list(EntryKind kind, ApiCall call) {
        return Replies.list(
                secrets.list(call.member(), kind.key(call.path("name")), call.paging()), SecretRoutes::json);
    }

    private Response put(EntryKind kind, ApiCall call) {
        SecretService.Listed secret = secrets.put(
                call.member(), key(kind, call), call.version(), call.body(body -> body.get("value", Secret::parse)));
        return Replies.tagged(Response.json(call.version() == null ? 201 : 200, json(secret)), secret.version());
    }

    private Response delete(EntryKind kind, ApiCall call) {
        secrets.delete(call.member(), key(kind, call), call.version());
        return Replies.done();
    }

    private static SecretKey key(EntryKind kind, ApiCall call) {
        return new SecretKey(kind.key(call.path("name")), call.path("secret"));
    }

    private static JsonNode json(SecretService.Listed secret) {
        return Json.object().put("name", secret.name()).put("version", secret.version());
    }
}
