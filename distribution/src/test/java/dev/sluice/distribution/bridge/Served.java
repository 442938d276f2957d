package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.distribution.harness.FakeUpstream.Received;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One request to the {@link Showcase}. It hides the era, so that each tool is written once. */
record Served(Showcase server, Received request) {
    /** Ends the request with an error, or with a result that asks for input. */
    static final class Early extends RuntimeException {
        final int status;
        final String member;
        final JsonNode value;

        Early(int status, String member, JsonNode value) {
            this.status = status;
            this.member = member;
            this.value = value;
        }
    }

    static Early error(int status, int code, String message, Object data) {
        return new Early(status, "error", json("{\"code\":%s,\"message\":%s,\"data\":%s}", code, message, data));
    }

    static JsonNode notification(String method, JsonNode params) {
        return json("{\"jsonrpc\":\"2.0\",\"method\":%s,\"params\":%s}", method, params);
    }

    JsonNode params() {
        return request.message().path("params");
    }

    String argument(String name) {
        return request.arguments().path(name).asString("");
    }

    boolean can(String capability) {
        return (server.modern ? meta(Mcp.CLIENT_CAPABILITIES) : server.sessions.get(session())).has(capability);
    }

    void requireOwnEra() {
        if (server.modern && meta(Mcp.PROTOCOL_VERSION).isMissingNode()) {
            throw error(400, -32022, "Unsupported protocol version", Map.of("supported", List.of("2026-07-28")));
        } else if (server.modern && !request.method().equals(request.headers().getFirst("Mcp-Method"))) {
            throw error(400, -32020, "Header mismatch", Map.of());
        } else if (!server.modern
                && !request.method().equals("initialize")
                && !server.sessions.containsKey(session())) {
            throw error(session().isEmpty() ? 400 : 404, -32000, "Bad Request: No valid session ID provided", Map.of());
        }
    }

    void log(String level, String text) throws IOException {
        if (!server.modern || meta(Mcp.LOG_LEVEL).isString()) {
            event(notification(Mcp.LOG_MESSAGE, json("{\"level\":%s,\"data\":%s}", level, text)));
        }
    }

    void progress(int percent) throws IOException {
        if (!meta("progressToken").isMissingNode()) {
            event(notification(
                    "notifications/progress",
                    json("{\"progressToken\":%s,\"progress\":%s,\"total\":100}", meta("progressToken"), percent)));
        }
    }

    JsonNode ask(String key, JsonNode question) throws Exception {
        return ask(Map.of(key, question)).get(key);
    }

    /** A modern tool runs again from its start in each round, with the earlier answers in its state. */
    JsonNode ask(Map<String, JsonNode> questions) throws Exception {
        for (JsonNode question : questions.values()) {
            String capability = question.get("method").asString().replaceFirst("/.*", "");
            if (!can(capability)) {
                throw error(
                        server.modern ? 400 : 200,
                        server.modern ? -32021 : -32600,
                        "The client lacks " + capability,
                        Map.of("requiredCapabilities", Map.of(capability, Map.of())));
            }
        }
        ObjectNode answers =
                (ObjectNode) Json.MAPPER.readTree(params().path("requestState").asString("{}"));
        params().path("inputResponses").forEachEntry(answers::set);
        if (server.modern && !questions.keySet().stream().allMatch(answers::has)) {
            throw new Early(
                    200,
                    "result",
                    json(
                            "{\"resultType\":\"input_required\",\"inputRequests\":%s,\"requestState\":%s}",
                            questions, answers.toString()));
        }
        for (String key : server.modern ? Set.<String>of() : questions.keySet()) {
            String id = UUID.randomUUID().toString();
            CompletableFuture<JsonNode> response = new CompletableFuture<>();
            server.questions.put(id, response);
            event(((ObjectNode) questions.get(key).deepCopy())
                    .put("jsonrpc", "2.0")
                    .put("id", id));
            JsonNode message = response.get(2, TimeUnit.MINUTES);
            answers.set(key, message.has("result") ? message.get("result") : message.get("error"));
        }
        return answers;
    }

    void finish(JsonNode result) throws IOException {
        send(200, "result", server.modern ? ((ObjectNode) result.deepCopy()).put("resultType", "complete") : result);
    }

    void send(int status, String member, JsonNode value) throws IOException {
        JsonNode message =
                json("{\"jsonrpc\":\"2.0\",\"id\":%s,%s:%s}", request.message().get("id"), member, value);
        if (request.exchange().getResponseCode() > 0) {
            event(message);
        } else {
            request.reply(status, "application/json", message.toString());
        }
    }

    private void event(JsonNode message) throws IOException {
        request.stream("data: " + message + "\n\n");
    }

    private JsonNode meta(String key) {
        return params().path("_meta").path(key);
    }

    private String session() {
        return requireNonNullElse(request.headers().getFirst("Mcp-Session-Id"), "");
    }
}
