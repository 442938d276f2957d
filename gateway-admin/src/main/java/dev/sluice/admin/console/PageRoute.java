package dev.sluice.admin.console;

import dev.sluice.core.http.Response;
import java.util.function.Function;

/** A page or a form's target. Its handler is reached only by a signed-in browser and, for a POST, from our own form. */
public record PageRoute(String method, String path, Function<PageRequest, Response> handler) {
    public static PageRoute get(String path, Function<PageRequest, Response> handler) {
        return new PageRoute("GET", path, handler);
    }

    public static PageRoute post(String path, Function<PageRequest, Response> handler) {
        return new PageRoute("POST", path, handler);
    }
}
