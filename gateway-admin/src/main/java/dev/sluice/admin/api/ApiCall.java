package dev.sluice.admin.api;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Request;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An authenticated request to the API. */
public final class ApiCall {
    private static final Pattern ENTITY_TAG = Pattern.compile("^(?:W/)?\"(.*)\"$");

    private final Request request;
    private final Member member;
    private final int maxDepth;

    ApiCall(Request request, Member member, int maxDepth) {
        this.request = request;
        this.member = member;
        this.maxDepth = maxDepth;
    }

    public Member member() {
        return member;
    }

    public String path(String name) {
        return parse(name, request.path(name), text -> text);
    }

    public @Nullable String query(String name) {
        return query(name, text -> text).orElse(null);
    }

    /** The parser is one of the configuration's, and complains as they do. */
    public <T> Optional<T> query(String name, Function<String, T> parser) {
        return Optional.ofNullable(request.query().get(name)).map(value -> parse(name, value, parser));
    }

    public Paging paging() {
        return new Paging(
                query("cursor"),
                query("limit", Values.between(1, Paging.MAX_LIMIT)).orElse(Paging.DEFAULT_LIMIT));
    }

    /** The version in {@code If-Match}. A proxy that compresses replies may have marked it as weak. */
    public @Nullable String version() {
        return request.header("If-Match")
                .map(tag -> ENTITY_TAG.matcher(tag.strip()).replaceFirst("$1"))
                .orElse(null);
    }

    /** Reads the body as a section of the configuration is read: an unknown key or a bad value is a 422. None is empty. */
    public <T> T body(Function<Section, T> reader) {
        return Section.read(request.body().length == 0 ? Json.object() : body(), reader);
    }

    public ObjectNode body() {
        try {
            if (request.body().length > 0
                    && JsonReader.strict(maxDepth).read(request.body(), 0).tree() instanceof ObjectNode object) {
                return object;
            }
        } catch (MalformedJsonException e) {
            throw new AdminException(400, "The body cannot be read as JSON: " + e.getMessage());
        }
        throw new AdminException(400, "The body must be a JSON object.");
    }

    private static <T> T parse(String name, String value, Function<String, T> parser) {
        try {
            if (value.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("must not hold a NUL");
            }
            return parser.apply(value);
        } catch (IllegalArgumentException e) {
            throw new AdminException(400, name + ": " + e.getMessage());
        }
    }
}
