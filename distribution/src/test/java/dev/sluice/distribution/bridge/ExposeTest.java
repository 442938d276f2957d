package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExposeTest extends Pairings {
    @ParameterizedTest
    @MethodSource("pairings")
    void onlyToolsPassByDefault(String era, String server) {
        Agent ana = ana(era, "plain-" + server);
        int sent = upstreams.get(server).http.received("resources/read").size();

        assertThat(ana.request(era.equals("modern") ? "server/discover" : "initialize", Map.of())
                        .result()
                        .get("capabilities")
                        .propertyNames())
                .containsExactly("tools");
        for (String method : List.of(
                "prompts/list",
                "prompts/get",
                "resources/list",
                "resources/read",
                "resources/subscribe",
                "completion/complete",
                "logging/setLevel",
                "tasks/get")) {
            assertThat(ana.request(method, Map.of("uri", "test://static-text")).errorCode())
                    .as(method)
                    .isEqualTo(-32601);
        }
        assertThat(ana.request("tools/call", Map.of("name", "test_tool_with_logging"))
                        .messages())
                .hasSize(1);
        assertThat(upstreams.get(server).http.received("resources/read")).hasSize(sent);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void promptsAndResourcesPassAndAreLogged(String era, String server) {
        Agent ana = ana(era, server);
        String mark = era + "-" + server;

        assertThat(ana.request("resources/list", Map.of())
                        .result()
                        .get("resources")
                        .findValuesAsString("uri"))
                .containsExactly("test://static-text", "test://static-binary");
        assertThat(ana.request(
                                "prompts/get",
                                Map.of(
                                        "name",
                                        "test_prompt_with_arguments",
                                        "arguments",
                                        Map.of("arg1", mark, "arg2", "more")))
                        .result()
                        .toString())
                .contains(mark);
        assertThat(gateway.calls()).anySatisfy(call -> {
            assertThat(call.path("tool").asString()).isEqualTo("prompts/get");
            assertThat(call.toString()).contains(mark);
        });
        assertThat(ana.request("resources/read", Map.of("uri", "test://none")).errorCode())
                .isEqualTo(mark.equals("legacy-legacy") ? -32002 : -32602);
    }

    @Test
    void aLimitCountsReadsAndRefusesWithAnError() {
        Agent limited = Agent.of(gateway.client("lim@example.com", "modern"), "legacy");
        Map<String, String> read = Map.of("uri", "test://template/limited/data");
        IntStream.range(0, 4)
                .forEach(turn -> limited.request("resources/read", read).result());

        assertThat(limited.request("resources/read", read)
                        .error()
                        .at("/data/sluice~1reason")
                        .asString())
                .isEqualTo("rate_limit");
        assertThat(upstreams.get("modern").http.received("resources/read"))
                .filteredOn(request -> request.body().contains("limited"))
                .hasSize(4);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void logMessagesPassFromTheLevelThatTheClientAskedFor(String era, String server) {
        Agent ana = ana(era, server);
        ana.request("logging/setLevel", Map.of("level", "warning"));

        Answer answer = ana.request(
                "tools/call", Map.of("name", "test_tool_with_logging", "_meta", Map.of(Mcp.LOG_LEVEL, "warning")));

        assertThat(answer.messages())
                .extracting(message -> message.at("/params/level").asString("result"))
                .containsExactly("warning", "result");
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void announcementsReachListenersOverOneStreamThatEndsWithThem(String era, String server) throws Exception {
        Showcase upstream = upstreams.get(server);
        await().until(upstream.listeners::isEmpty);
        try (Agent.Events subscribed = ana(era, server).listen("test://watched");
                Agent.Events other = ana(era, server).listen()) {
            await().until(() -> upstream.listeners.size() == 1);
            assertThat(upstream.http.received(upstream.modern ? "subscriptions/listen" : "resources/subscribe"))
                    .anyMatch(request -> request.body().contains("test://watched"));

            upstream.announce("notifications/resources/updated", json("{\"uri\":\"test://watched\"}"));
            assertThat(subscribed.next().toString()).contains("test://watched");
            upstream.announce("notifications/tools/list_changed", Json.object());
            assertThat(other.next().path("method").asString()).isEqualTo("notifications/tools/list_changed");
        }
        await().until(upstream.listeners::isEmpty);
    }

    @ParameterizedTest
    @ValueSource(strings = {"legacy", "modern"})
    void aChangeOfConfigurationIsAnnounced(String era) throws Exception {
        try (Agent.Events events = ana(era, "plain-legacy").listen()) {
            gateway.write(configuration("  added-%s: {url: '%s'}\n"
                    .formatted(era, upstreams.get(era).url())));

            assertThat(events.next().path("method").asString()).isEqualTo("notifications/tools/list_changed");
        }
    }

    @Test
    void aModernUpstreamGetsHeadersForWhatIsSentAndALegacyClientGetsObjects() {
        Showcase upstream = upstreams.get("modern");
        upstream.tools.add(json("""
                {"name":"where","outputSchema":{"type":"array"},
                 "inputSchema":{"type":"object","properties":{"city":{"type":"string","x-mcp-header":"City"}}}}"""), call -> json("{\"content\":[],\"structuredContent\":[1,2]}"));
        McpClient legacy = ana("legacy", "plain-modern").client();

        assertThat(legacy.tools()).noneMatch(tool -> tool.has("outputSchema"));
        assertThat(legacy.call("locate", Map.of("city", "Málaga")).result())
                .isEqualTo(json("{\"content\":[],\"structuredContent\":{\"result\":[1,2]}}"));
        FakeUpstream.Received sent =
                upstream.http.calls().get(upstream.http.calls().size() - 1);
        assertThat(sent.headers().getFirst("Mcp-Name")).isEqualTo("where");
        assertThat(sent.headers().getFirst("Mcp-Param-City")).isEqualTo("=?base64?TcOhbGFnYQ==?=");
        assertThat(ana("modern", "plain-modern")
                        .client()
                        .call("locate", Map.of())
                        .result()
                        .get("structuredContent"))
                .isEqualTo(json("[1,2]"));
    }
}
