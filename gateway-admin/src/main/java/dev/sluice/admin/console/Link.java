package dev.sluice.admin.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.http.Request;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A local address, with whatever users chose encoded. */
public record Link(String path, Map<String, String> query) {
    /** As in {@code Link.to("servers", name, "tools")}. */
    public static Link to(String... segments) {
        return new Link(Stream.of(segments).map(Link::encode).collect(Collectors.joining("/", "/", "")), Map.of());
    }

    static Link of(PageRoute route, Request request) {
        Link page = to(Stream.of(route.path().split("/", -1))
                .skip(1)
                .map(part -> part.startsWith("{") ? request.path(part.substring(1, part.length() - 1)) : part)
                .toArray(String[]::new));
        return new Link(page.path, request.query());
    }

    /** An address below this one. */
    public Link then(String... segments) {
        return new Link(path + to(segments).path, query);
    }

    /** Null or empty takes the parameter away. */
    public Link with(String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(query);
        changed.compute(name, (key, old) -> value == null || value.isEmpty() ? null : value);
        return new Link(path, changed);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("&", path + "?", "").setEmptyValue(path);
        query.forEach((name, value) -> text.add(encode(name) + "=" + encode(value)));
        return text.toString();
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }
}
