package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A client of either era that can be asked for input, and can listen. */
record Agent(McpClient client) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonNode CAPABILITIES = json("{\"elicitation\":{},\"sampling\":{},\"roots\":{}}");

    /** The messages of a reply, as they arrive. */
    record Events(InputStream body, Iterator<String> lines) implements AutoCloseable {
        JsonNode next() {
            String line = lines.next();
            while (!line.startsWith("data:") && !line.startsWith("{")) {
                line = lines.next();
            }
            return Json.MAPPER.readTree(line.substring(line.indexOf('{')));
        }

        @Override
        public void close() throws IOException {
            body.close();
        }
    }

    static Agent of(McpClient plain, String era) {
        if (era.equals("modern")) {
            return new Agent(plain.modern());
        }
        Answer agreed =
                plain.request("initialize", Map.of("protocolVersion", "2025-11-25", "capabilities", CAPABILITIES));
        return new Agent(plain.with("Mcp-Session-Id", agreed.header("Mcp-Session-Id")));
    }

    Answer request(String method, Map<String, ?> params) {
        return client.request(method, declaring(params));
    }

    Events open(String method, Map<String, ?> params) throws Exception {
        return events(client.build(1, method, declaring(params)));
    }

    Events listen(String... resources) throws Exception {
        if (client.isModern()) {
            Events events = open(
                    "subscriptions/listen",
                    Map.of("notifications", Map.of("toolsListChanged", true, "resourceSubscriptions", resources)));
            assertThat(events.next().path("method").asString()).isEqualTo(Mcp.ACKNOWLEDGED);
            return events;
        }
        Events events = events(client.raw("").GET());
        Stream.of(resources)
                .forEach(uri ->
                        request("resources/subscribe", Map.of("uri", uri)).result());
        return events;
    }

    /** Calls a tool, answers whatever is asked, and returns the result. */
    JsonNode call(String tool, Map<String, ?> arguments, UnaryOperator<JsonNode> answerer) throws Exception {
        Map<String, Object> params = new HashMap<>(Map.of("name", tool, "arguments", arguments));
        if (client.isModern()) {
            JsonNode result = request("tools/call", params).result();
            while (result.has("inputRequests")) {
                ObjectNode answers = Json.object();
                result.get("inputRequests").forEachEntry((key, question) -> answers.set(key, answerer.apply(question)));
                params.putAll(Map.of("inputResponses", answers, "requestState", result.get("requestState")));
                result = request("tools/call", params).result();
            }
            return result;
        }
        try (Events events = open("tools/call", params)) {
            JsonNode message = events.next();
            for (; message.has("method"); message = events.next()) {
                answer(message, answerer.apply(message));
            }
            return message.get("result");
        }
    }

    void answer(JsonNode question, JsonNode result) {
        client.post(json("{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}", question.get("id"), result)
                .toString());
    }

    private Map<String, ?> declaring(Map<String, ?> params) {
        Map<String, Object> all = new HashMap<>(params);
        if (client.isModern()) {
            all.putIfAbsent("_meta", Map.of(Mcp.CLIENT_CAPABILITIES, CAPABILITIES));
        }
        return all;
    }

    private static Events events(HttpRequest.Builder request) throws Exception {
        InputStream body = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .body();
        return new Events(
                body,
                new BufferedReader(new InputStreamReader(body, UTF_8)).lines().iterator());
    }
}
