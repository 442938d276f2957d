package dev.sluice.core.http;

import java.util.function.Function;

/**
 * A row of the route table.
 *
 * @param path literal segments and {@code {name}} parameters, as in {@code /connect/{server}}
 * @param handler runs off the event loops
 */
public record Route(String method, String path, Function<Request, Response> handler) {
    public static Route get(String path, Function<Request, Response> handler) {
        return new Route("GET", path, handler);
    }

    public static Route post(String path, Function<Request, Response> handler) {
        return new Route("POST", path, handler);
    }
}
