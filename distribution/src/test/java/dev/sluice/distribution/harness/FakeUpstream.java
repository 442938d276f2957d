package dev.sluice.distribution.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A plain MCP server that remembers what it receives. A tool echoes its arguments unless a test scripts it. */
public final class FakeUpstream implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private final Map<String, JsonNode> tools = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Map<String, Script> scripts = new ConcurrentHashMap<>();

    @FunctionalInterface
    public interface Script {
        void answer(Received request) throws Exception;
    }

    public record Received(String body, JsonNode message, HttpExchange exchange) {
        public String method() {
            return message.path("method").asString("");
        }

        public String tool() {
            return message.path("params").path("name").asString("");
        }

        public JsonNode arguments() {
            return message.path("params").path("arguments");
        }

        public Headers headers() {
            return exchange.getRequestHeaders();
        }

        public String envelope(String result) {
            return "{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}".formatted(message.get("id"), result);
        }

        public void result(String json) throws IOException {
            reply(200, "application/json", envelope(json));
        }

        public void text(String text) throws IOException {
            result(RawJson.of(ToolResults.saying(text, false)).toString());
        }

        public void reply(int status, String contentType, String reply) throws IOException {
            byte[] bytes = reply.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", contentType);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }

        /** Writes to an event stream, which it opens first if need be. */
        public void stream(String text) throws IOException {
            if (exchange.getResponseCode() < 0) {
                exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
                exchange.sendResponseHeaders(200, 0);
            }
            exchange.getResponseBody().write(text.getBytes(UTF_8));
            exchange.getResponseBody().flush();
        }
    }

    public FakeUpstream(String... toolNames) {
        Stream.of(toolNames)
                .forEach(name ->
                        define("{\"name\":%s,\"inputSchema\":{\"type\":\"object\"}}".formatted(RawJson.of(name))));
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2_000);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    public URI url() {
        return URI.create(
                "http://127.0.0.1:%d/mcp".formatted(server.getAddress().getPort()));
    }

    /** Adds a tool, or replaces the definition of the one with that name. */
    public void define(String json) {
        JsonNode tool = Json.MAPPER.readTree(json);
        tools.put(tool.get("name").stringValue(), tool);
    }

    /** For a tool's name or for a method. A script that throws cuts the connection. */
    public void on(String toolOrMethod, Script script) {
        scripts.put(toolOrMethod, script);
    }

    public List<Received> received(String method) {
        return received.stream()
                .filter(request -> request.method().equals(method))
                .toList();
    }

    public List<Received> calls() {
        return received("tools/call");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        Received request = new Received(new String(body, UTF_8), Json.readOrMissing(body), exchange);
        received.add(request);
        try {
            scripts.getOrDefault(request.tool(), scripts.getOrDefault(request.method(), this::answer))
                    .answer(request);
        } catch (Exception e) {
            throw new IOException(e);
        }
        exchange.close();
    }

    private void answer(Received request) throws IOException {
        if (!request.message().has("id") || request.method().isEmpty()) {
            request.reply(202, "text/plain", "");
            return;
        }
        switch (request.method()) {
            case "initialize" -> request.result("""
                    {"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"fake","version":"1"}}""");
            case "tools/list" -> request.result("{\"tools\":" + tools.values() + "}");
            case "tools/call" -> request.text(request.arguments().toString());
            default ->
                request.reply(
                        200, "application/json", """
                    {"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"Method not found"}}""".formatted(request.message().get("id")));
        }
    }
}
