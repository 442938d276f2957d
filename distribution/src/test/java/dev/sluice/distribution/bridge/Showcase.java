package dev.sluice.distribution.bridge;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.FakeUpstream.Received;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An upstream of one era that has everything MCP offers, under the names that the conformance suite looks for. */
public final class Showcase implements AutoCloseable {
    public static final String EVERYTHING = "[prompts, resources, completion, logging, elicitation, sampling, roots]";

    private static final List<String> METHODS = List.of(
            "",
            "initialize",
            "server/discover",
            "subscriptions/listen",
            "logging/setLevel",
            "tools/list",
            "tools/call",
            "prompts/list",
            "prompts/get",
            "resources/list",
            "resources/templates/list",
            "resources/read",
            "resources/subscribe",
            "resources/unsubscribe",
            "completion/complete");
    private static final String CAPABILITIES = """
            {"tools":{"listChanged":true},"prompts":{"listChanged":true},"logging":{},"completions":{},
             "resources":{"listChanged":true,"subscribe":true}}""";

    final FakeUpstream http = new FakeUpstream();
    final Map<String, CompletableFuture<JsonNode>> questions = new ConcurrentHashMap<>();
    final Set<Received> listeners = ConcurrentHashMap.newKeySet();
    final ShowcaseTools tools = new ShowcaseTools(this);

    /** The capabilities of each session's client. */
    final Map<String, JsonNode> sessions = new ConcurrentHashMap<>();

    /** Results that a test gives for a method, in place of the usual ones. */
    final Map<String, JsonNode> canned = new ConcurrentHashMap<>();

    /** The methods that get a 503. */
    final Set<String> down = ConcurrentHashMap.newKeySet();

    volatile boolean modern;

    public Showcase(boolean modern) {
        this.modern = modern;
        METHODS.forEach(method -> http.on(method, this::serve));
    }

    public URI url() {
        return http.url();
    }

    @Override
    public void close() {
        http.close();
    }

    static JsonNode json(String template, Object... values) {
        return Json.MAPPER.readTree(template.formatted(
                Stream.of(values).map(Json.MAPPER::writeValueAsString).toArray()));
    }

    void announce(String method, JsonNode params) {
        broadcast(Served.notification(method, params));
    }

    void broadcast(Object message) {
        listeners.removeIf(listener -> !write(listener, "data: %s\n\n".formatted(message)));
    }

    private void serve(Received request) throws Exception {
        Served served = new Served(this, request);
        try {
            served.requireOwnEra();
            if (down.contains(request.method())) {
                request.reply(503, "text/plain", "");
            } else if (request.method().equals("subscriptions/listen")
                    || request.exchange().getRequestMethod().equals("GET")) {
                listen(request);
            } else if (request.method().isEmpty()) {
                questions.remove(request.message().get("id").asString()).complete(request.message());
                request.reply(202, "text/plain", "");
            } else {
                served.finish(
                        canned.containsKey(request.method()) ? canned.get(request.method()) : answer(served, request));
            }
        } catch (Served.Early early) {
            served.send(early.status, early.member, early.value);
        }
    }

    private JsonNode answer(Served served, Received request) throws Exception {
        return switch (request.method()) {
            case "initialize" -> {
                String session = UUID.randomUUID().toString();
                sessions.put(session, served.params().get("capabilities"));
                request.exchange().getResponseHeaders().set("Mcp-Session-Id", session);
                yield json(
                        "{\"protocolVersion\":\"2025-11-25\",\"serverInfo\":{\"name\":\"showcase\",\"version\":\"1\"},\"capabilities\":%s}",
                        json(CAPABILITIES));
            }
            case "server/discover" ->
                json("{\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":%s}", json(CAPABILITIES));
            case "logging/setLevel", "resources/subscribe", "resources/unsubscribe" -> Json.object();
            case "tools/list" -> tools.list();
            case "tools/call" -> tools.call(served);
            default -> ShowcaseContent.answer(request.method(), served);
        };
    }

    /** Comments are written until one fails, which is how it learns that the listener has gone. */
    private void listen(Received request) throws InterruptedException {
        synchronized (request) {
            listeners.add(request);
            write(
                    request,
                    modern
                            ? "data: %s\n\n"
                                    .formatted(Served.notification(
                                            Mcp.ACKNOWLEDGED, request.message().get("params")))
                            : ":\n\n");
        }
        while (write(request, ":\n\n")) {
            Thread.sleep(50);
        }
        listeners.remove(request);
    }

    private static boolean write(Received listener, String text) {
        synchronized (listener) {
            try {
                listener.stream(text);
                return true;
            } catch (IOException gone) {
                return false;
            }
        }
    }
}
