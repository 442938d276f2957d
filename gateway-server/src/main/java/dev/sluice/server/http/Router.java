package dev.sluice.server.http;

import dev.sluice.core.async.Futures;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import io.netty.handler.codec.http.HttpMethod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a route table, off the event loops. Paths are matched segment by segment, so none can climb out of a route. */
public final class Router implements Endpoint {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    private final List<Entry> entries;
    private final Executor work;
    private final BiFunction<Integer, String, Response> refusals;

    private record Entry(Route route, List<String> segments) {
        boolean matches(List<String> path) {
            return path.size() == segments.size()
                    && IntStream.range(0, path.size())
                            .allMatch(i -> segments.get(i).startsWith("{")
                                    ? !path.get(i).isEmpty()
                                    : segments.get(i).equals(path.get(i)));
        }

        Map<String, String> parameters(List<String> path) {
            Map<String, String> parameters = new HashMap<>();
            for (int i = 0; i < segments.size(); i++) {
                if (segments.get(i).startsWith("{")) {
                    parameters.put(segments.get(i).substring(1, segments.get(i).length() - 1), path.get(i));
                }
            }
            return parameters;
        }
    }

    public Router(List<Route> routes, Executor work) {
        this(routes, work, Response::text);
    }

    /** Of routes that match alike, the first wins. Refusals are worded from a status and a message. */
    public Router(List<Route> routes, Executor work, BiFunction<Integer, String, Response> refusals) {
        this.refusals = refusals;
        this.entries = routes.stream()
                .map(route -> new Entry(route, split(route.path())))
                .toList();
        this.work = work;
    }

    @Override
    public void handle(Exchange exchange) {
        List<String> path = split(exchange.path());
        List<Entry> candidates =
                entries.stream().filter(entry -> entry.matches(path)).toList();
        String method = exchange.method().equals(HttpMethod.HEAD)
                ? "GET"
                : exchange.method().name();
        Optional<Entry> match = candidates.stream()
                .filter(entry -> entry.route.method().equals(method))
                .findFirst();
        if (match.isPresent()) {
            serve(
                    exchange,
                    match.get().route,
                    new RoutedRequest(exchange, match.get().parameters(path)));
        } else if (candidates.isEmpty()) {
            exchange.respond(
                    refusal(
                            404,
                            "There is nothing at this path. MCP servers are at /mcp/{server}, and /api/v1/openapi.json describes the API."));
        } else {
            exchange.respond(refusal(405, "This path does not take that method.")
                    .header(
                            "Allow",
                            candidates.stream()
                                    .map(entry -> entry.route.method())
                                    .collect(Collectors.joining(", "))));
        }
    }

    @Override
    public Response refusal(int status, String message) {
        return refusals.apply(status, message);
    }

    private void serve(Exchange exchange, Route route, Request request) {
        var unused = Futures.attempt(() ->
                        CompletableFuture.supplyAsync(() -> route.handler().apply(request), work))
                .exceptionally(failure -> failed(route, Futures.cause(failure)))
                .thenAcceptAsync(exchange::respond, exchange.loop());
    }

    private Response failed(Route route, Throwable cause) {
        if (cause instanceof RoutedRequest.MalformedException) {
            return refusal(400, String.valueOf(cause.getMessage()));
        }
        if (!(cause instanceof RejectedExecutionException)) {
            LOG.error("{} {} failed", route.method(), route.path(), cause);
        }
        return refusal(503, "Sluice cannot serve this now. Try again shortly.");
    }

    private static List<String> split(String path) {
        return List.of(path.split("/", -1));
    }
}
