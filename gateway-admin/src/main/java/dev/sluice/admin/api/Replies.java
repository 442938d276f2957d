package dev.sluice.admin.api;

import dev.sluice.admin.service.Slice;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The forms that the API's replies share. */
public final class Replies {
    static final String PROBLEM_TYPE = "application/problem+json";
    static final Shape PROBLEM = Shape.named("Problem")
            .needing("title", Shape.text("The status, in words."))
            .needing("status", Shape.integer("The HTTP status."))
            .needing("detail", Shape.text("The cause, and what to do about it."))
            .with("path", Shape.texts("With 422, the keys that lead to the value at fault."));

    private static final Map<Integer, String> TITLES = Map.ofEntries(
            Map.entry(400, "Bad Request"),
            Map.entry(401, "Unauthorized"),
            Map.entry(403, "Forbidden"),
            Map.entry(404, "Not Found"),
            Map.entry(405, "Method Not Allowed"),
            Map.entry(409, "Conflict"),
            Map.entry(412, "Precondition Failed"),
            Map.entry(413, "Content Too Large"),
            Map.entry(422, "Unprocessable Content"),
            Map.entry(428, "Precondition Required"),
            Map.entry(502, "Bad Gateway"),
            Map.entry(503, "Service Unavailable"));

    private Replies() {}

    public static Response ok(JsonNode json) {
        return Response.json(200, json);
    }

    public static Response done() {
        return Response.empty(204);
    }

    public static <T> Response list(Slice<T> slice, Function<T, ? extends JsonNode> item) {
        ObjectNode json = Json.object();
        json.putArray("items").addAll(slice.items().stream().map(item).toList());
        return ok(json.put("next", slice.next()));
    }

    /** Adds the version as the {@code ETag}, if there is one. */
    public static Response tagged(Response response, @Nullable String version) {
        return version == null ? response : response.header("ETag", '"' + version + '"');
    }

    public static @Nullable String time(@Nullable Instant instant) {
        return instant == null ? null : instant.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    /** RFC 9457. */
    public static Response problem(int status, String detail) {
        return problem(status, detail, List.of());
    }

    static Response problem(int status, String detail, List<String> path) {
        ObjectNode json = Json.object()
                .put("type", "about:blank")
                .put("title", TITLES.getOrDefault(status, "Refused"))
                .put("status", status)
                .put("detail", detail);
        if (!path.isEmpty()) {
            path.forEach(json.putArray("path")::add);
        }
        return Response.of(status, PROBLEM_TYPE, Json.MAPPER.writeValueAsBytes(json));
    }
}
