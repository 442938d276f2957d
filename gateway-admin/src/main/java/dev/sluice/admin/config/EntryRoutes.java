package dev.sluice.admin.config;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The same five routes for each kind of entry. */
public record EntryRoutes(EntryService entries) {
    public List<ApiRoute> routes() {
        return EntryKinds.ALL.stream().flatMap(this::routes).toList();
    }

    public static Shape shape(EntryKind kind) {
        return Shape.object("One entry.")
                .needing("name", Shape.text("Its name."))
                .needing("source", Shape.oneOf("What the file declares is read-only here.", "file", "api"))
                .needing(
                        "version",
                        Shape.text("For If-Match; null if the file declares it.")
                                .orNull())
                .with("settings", kind.shape());
    }

    public static Response reply(int status, Entry entry) {
        return Replies.tagged(Response.json(status, json(entry)), entry.version());
    }

    private Stream<ApiRoute> routes(EntryKind kind) {
        String all = " /" + kind.collection();
        String one = all + "/{name}";
        String noun = kind.noun();
        Audience who = kind.rights().equals(Rights.ADMINS_ONLY) ? Audience.ADMIN : Audience.MEMBER;
        Shape entry = shape(kind);
        return Stream.of(
                new ApiRoute(
                                "GET" + all,
                                who,
                                "List " + kind.plural(),
                                call -> Replies.list(
                                        entries.list(call.member(), kind, call.paging()), EntryRoutes::json))
                        .lists(entry),
                new ApiRoute(
                                "GET" + one,
                                who,
                                "Show one " + noun,
                                call -> reply(200, entries.get(call.member(), kind, call.path("name"))))
                        .gives(entry),
                new ApiRoute("PUT" + one, who, "Create or replace one " + noun, call -> put(kind, call))
                        .takes(kind.shape())
                        .versioned()
                        .gives(entry)
                        .gives(201, entry),
                new ApiRoute("PATCH" + one, who, "Change some settings of one " + noun, call -> patch(kind, call))
                        .takes(Shape.object("A merge patch of its settings: null removes a key."))
                        .versioned()
                        .gives(entry),
                new ApiRoute("DELETE" + one, who, "Delete one " + noun, call -> delete(kind, call)).versioned());
    }

    private Response put(EntryKind kind, ApiCall call) {
        return reply(
                call.version() == null ? 201 : 200,
                entries.put(call.member(), kind, call.path("name"), call.version(), call.body()));
    }

    private Response patch(EntryKind kind, ApiCall call) {
        return reply(200, entries.patch(call.member(), kind, call.path("name"), call.version(), call.body()));
    }

    private Response delete(EntryKind kind, ApiCall call) {
        entries.delete(call.member(), kind, call.path("name"), call.version());
        return Replies.done();
    }

    private static JsonNode json(Entry entry) {
        ObjectNode json = Json.object()
                .put("name", entry.name())
                .put("source", entry.version() == null ? "file" : "api")
                .put("version", entry.version());
        return entry.settings() == null ? json : json.set("settings", entry.settings());
    }
}
