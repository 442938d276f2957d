package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Upstreams that change under Sluice, or misbehave. */
class UnrulyUpstreamsTest {
    private static final Map<String, Showcase> UPSTREAMS = new HashMap<>();
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        StringBuilder yaml = new StringBuilder("servers:\n");
        for (String name : List.of(
                "changing", "pinned", "lists", "endless", "inventive", "forgetful", "aside", "shaky", "deployed")) {
            UPSTREAMS.put(name, new Showcase(name.equals("endless") || name.equals("shaky")));
            yaml.append(
                    "  %s: {url: '%s', new_tools: enabled, access: {users: [ana@example.com, bo@example.com]}, expose: %s, protocol: %s}\n"
                            .formatted(
                                    name,
                                    UPSTREAMS.get(name).url(),
                                    Showcase.EVERYTHING,
                                    name.equals("pinned") ? "legacy" : "auto"));
        }
        gateway = TestGateway.start(directory, yaml.toString());
    }

    @AfterAll
    static void stop() {
        gateway.close();
        UPSTREAMS.values().forEach(Showcase::close);
    }

    @Test
    void theEraIsAskedForOnceAndAChangeIsNoticedWithoutRunningACallTwice() {
        Showcase upstream = UPSTREAMS.get("changing");
        AtomicInteger runs = new AtomicInteger();
        upstream.tools.add("count", call -> ShowcaseTools.saying(runs.incrementAndGet()));
        McpClient ana = gateway.client("ana@example.com", "changing");

        assertThat(ana.call("count", Map.of()).text()).isEqualTo("1");
        assertThat(gateway.client("bo@example.com", "changing")
                        .call("count", Map.of())
                        .text())
                .isEqualTo("2");
        upstream.sessions.clear();
        assertThat(ana.call("count", Map.of()).text()).isEqualTo("3");
        assertThat(upstream.http.received("server/discover")).hasSize(1);
        upstream.modern = true;
        assertThat(ana.call("count", Map.of()).text()).isEqualTo("4");
        upstream.modern = false;
        assertThat(ana.call("count", Map.of()).text()).isEqualTo("5");
    }

    @Test
    void aProbeThatFailsIsNoReasonToSendACallAgain() {
        Showcase upstream = UPSTREAMS.get("shaky");
        upstream.tools.add("write", call -> ShowcaseTools.saying("ran"));
        McpClient ana = gateway.client("ana@example.com", "shaky");
        ana.tools();
        upstream.http.on(
                "write",
                call -> call.reply(
                        400, "application/json", "{\"error\":{\"code\":-32000,\"message\":\"Half done.\"}}"));
        upstream.down.add("server/discover");

        assertThat(ana.call("write", Map.of()).body()).contains("Half done.");

        assertThat(upstream.http.received("initialize")).isEmpty();
        assertThat(upstream.http.calls()).hasSize(1);
    }

    @Test
    void aSubscriptionThatMeetsAnOutageIsSentAgainAndAPauseEndsLists() throws Exception {
        Showcase upstream = UPSTREAMS.get("deployed");
        upstream.down.add("resources/subscribe");
        Agent ana = Agent.of(gateway.client("ana@example.com", "deployed"), "legacy");

        try (Agent.Events listening = ana.listen("test://watched")) {
            await().until(() -> upstream.http.received("resources/subscribe").size() > 1);
        }

        gateway.cli("pause", "--server", "deployed");
        assertThat(ana.request("resources/list", Map.of()).error().toString()).contains("paused");
        assertThat(upstream.http.received("resources/list")).isEmpty();
    }

    @Test
    void aPinnedEraIsNotAskedFor() {
        assertThat(gateway.client("ana@example.com", "pinned")
                        .call("test_simple_text", Map.of())
                        .succeeded())
                .isTrue();
        assertThat(UPSTREAMS.get("pinned").http.received("server/discover")).isEmpty();
    }

    @Test
    void badListsAreBoundedAndBadEntriesLeftOut() {
        Showcase upstream = UPSTREAMS.get("lists");
        upstream.canned.put("resources/list", json("{\"resources\":[],\"nextCursor\":\"again\"}"));
        upstream.canned.put(
                "prompts/list", json("{\"prompts\":[{\"name\":\"a\"},{\"name\":\"a\",\"title\":\"Twin\"},{},7]}"));
        upstream.canned.put("tools/list", json("""
                {"tools":[{"name":"text","inputSchema":{"type":"string"}},{"name":"odd","inputSchema":{"properties":[]}},
                          {"name":"untyped","inputSchema":{}}]}"""));
        McpClient ana = gateway.client("ana@example.com", "lists");

        assertThat(ana.request("resources/list", Map.of()).error().toString()).contains("repeats a page");
        assertThat(upstream.http.received("resources/list")).hasSize(2);
        assertThat(ana.request("prompts/list", Map.of()).result()).isEqualTo(json("{\"prompts\":[{\"name\":\"a\"}]}"));
        assertThat(ana.tools()).containsExactly(json("{\"name\":\"untyped\",\"inputSchema\":{\"type\":\"object\"}}"));
    }

    @Test
    void anUpstreamThatNeverStopsAskingOrDefersToATaskIsCutOff() throws Exception {
        Showcase upstream = UPSTREAMS.get("endless");
        upstream.tools.add(
                "nag", call -> call.ask(UUID.randomUUID().toString(), ShowcaseContent.form("Again?", "name")));
        upstream.tools.add("defer", call -> {
            throw new Served.Early(200, "result", json("{\"resultType\":\"task\",\"taskId\":\"t-1\"}"));
        });
        Agent ana = Agent.of(gateway.client("ana@example.com", "endless"), "modern");

        assertThat(ana.call("nag", Map.of(), question -> Pairings.accept("Ana")).toString())
                .contains("outcome_unknown", "after 20 rounds");
        assertThat(ana.client().call("defer", Map.of()).body())
                .contains("outcome_unknown")
                .doesNotContain("t-1");
    }

    @Test
    void anUpstreamThatKeepsInventingToolsFillsOnlyItsShare() {
        Showcase upstream = UPSTREAMS.get("inventive");
        McpClient ana = gateway.client("ana@example.com", "inventive");
        List<Integer> listed = new ArrayList<>();

        for (int kibibytes : List.of(600, 500, 500, 500, 500, 500, 500, 500, 500, 500, 500, 500)) {
            upstream.canned.put(
                    "tools/list",
                    json(
                            "{\"tools\":[{\"name\":%s,\"description\":%s}]}",
                            "t" + listed.size(), "x".repeat(kibibytes << 10)));
            listed.add(ana.tools().size());
        }

        assertThat(listed).containsExactly(0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bad Request: No valid session ID provided | true
            {"error":"Invalid session ID"}            | true
            <h1>Bad Request</h1>                      | false
            """)
    void aSessionThatIsRefusedInAnyWordsIsNotUsedAgain(String refusal, boolean provesItDidNotRun) {
        Showcase upstream = UPSTREAMS.get("forgetful");
        upstream.tools.add("plain", call -> ShowcaseTools.saying("ran"));
        McpClient ana = gateway.client("ana@example.com", "forgetful");
        ana.tools();
        Set<String> forgotten = Set.copyOf(upstream.sessions.keySet());
        upstream.http.on("plain", call -> {
            if (forgotten.contains(call.headers().getFirst("Mcp-Session-Id"))) {
                call.reply(400, "text/plain", refusal);
            } else {
                call.text("ran");
            }
        });

        assertThat(ana.call("plain", Map.of()).succeeded()).isEqualTo(provesItDidNotRun);
        assertThat(ana.call("plain", Map.of()).text()).isEqualTo("ran");
    }

    @Test
    void aQuestionOnTheListeningStreamGoesToTheSessionsOnlyCall() throws Exception {
        Showcase upstream = UPSTREAMS.get("aside");
        upstream.tools.add("aside", call -> {
            CompletableFuture<JsonNode> answer = new CompletableFuture<>();
            upstream.questions.put("q", answer);
            upstream.broadcast(ShowcaseContent.form("Who?", "name")
                    .deepCopy()
                    .asObject()
                    .put("jsonrpc", "2.0")
                    .put("id", "q"));
            return ShowcaseTools.saying(answer.get(1, TimeUnit.MINUTES));
        });
        Agent ana = Agent.of(gateway.client("ana@example.com", "aside"), "legacy");

        try (Agent.Events listening = ana.listen()) {
            await().until(() -> !upstream.listeners.isEmpty());

            assertThat(ana.call("aside", Map.of(), question -> Pairings.accept("Ana"))
                            .toString())
                    .contains("accept", "Ana");
        }
    }
}
