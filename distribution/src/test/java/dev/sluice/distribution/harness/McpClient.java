package dev.sluice.distribution.harness;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Mcp;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes MCP by hand, so that a test can send exactly what it means to. Legacy unless made {@link #modern()}. */
public record McpClient(URI url, String token, boolean isModern, List<String> headers) {
    private static final AtomicInteger IDS = new AtomicInteger();

    public McpClient(URI url, String token) {
        this(url, token, false, List.of());
    }

    public McpClient modern() {
        return new McpClient(url, token, true, headers);
    }

    public McpClient with(String header, String value) {
        return new McpClient(
                url,
                token,
                isModern,
                Stream.concat(headers.stream(), Stream.of(header, value)).toList());
    }

    /** Shakes hands, and returns a client that carries the session. */
    public McpClient initialized(String version) {
        Answer answer = request(
                "initialize",
                Map.of(
                        "protocolVersion",
                        version,
                        "capabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "test", "version", "1")));
        return with("Mcp-Session-Id", answer.header("Mcp-Session-Id"))
                .with(
                        "MCP-Protocol-Version",
                        answer.result().get("protocolVersion").stringValue());
    }

    public List<JsonNode> tools() {
        return List.copyOf(request("tools/list", Map.of()).result().get("tools").values());
    }

    public List<String> toolNames() {
        return tools().stream().map(tool -> tool.get("name").stringValue()).toList();
    }

    public Answer call(String tool, Map<String, ?> arguments) {
        return callAsync(tool, arguments).join();
    }

    public CompletableFuture<Answer> callAsync(String tool, Map<String, ?> arguments) {
        return send(build(IDS.incrementAndGet(), "tools/call", Map.of("name", tool, "arguments", arguments)));
    }

    public Answer sql(String sql) {
        return call("run_sql", Map.of("sql", sql));
    }

    public Answer request(String method, Map<String, ?> params) {
        return send(build(IDS.incrementAndGet(), method, params)).join();
    }

    public Answer post(String body) {
        return send(raw(body)).join();
    }

    /** A null id makes it a notification. */
    public HttpRequest.Builder build(Object id, String method, Map<String, ?> params) {
        ObjectNode message = Json.object()
                .put("jsonrpc", "2.0")
                .put("method", method)
                .set("params", Json.MAPPER.valueToTree(params));
        if (id != null) {
            message.putPOJO("id", id);
        }
        McpClient sender = this;
        if (isModern) {
            ObjectNode meta = message.withObject("/params/_meta").put(Mcp.PROTOCOL_VERSION, "2026-07-28");
            meta.putIfAbsent(Mcp.CLIENT_CAPABILITIES, Json.object());
            List<String> mirrored = new ArrayList<>(List.of(Mcp.VERSION_HEADER, "2026-07-28", "Mcp-Method", method));
            Stream.of("name", "uri")
                    .filter(params::containsKey)
                    .forEach(key ->
                            mirrored.addAll(List.of("Mcp-Name", params.get(key).toString())));
            mirrored.addAll(headers);
            sender = new McpClient(url, token, true, mirrored);
        }
        return sender.raw(Json.MAPPER.writeValueAsString(message));
    }

    public HttpRequest.Builder raw(String body) {
        Stream<String> usual = Stream.of(
                "Authorization",
                "Bearer " + token,
                "Content-Type",
                "application/json",
                "Accept",
                "application/json, text/event-stream");
        return Http.request(url, Stream.concat(usual, headers.stream()).toArray(String[]::new))
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    public static CompletableFuture<Answer> send(HttpRequest.Builder request) {
        return Http.send(request).thenApply(Answer::new);
    }
}
