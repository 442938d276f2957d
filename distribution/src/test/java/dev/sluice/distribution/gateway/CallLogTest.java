package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static dev.sluice.distribution.gateway.Fixtures.storeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** No call reaches an upstream before it is in the log, and what the log and the metrics say of it. */
class CallLogTest {
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("watched", "locked", "described", "failing", "counted");
        gateway = TestGateway.start(
                directory, "teams: {analysts: {members: [%s]}}\nservers: {fake: {%s}}".formatted(ANA, entry(upstream)));
        ana = gateway.client(ANA, "fake");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void theRowIsCommittedBeforeTheUpstreamSeesTheCall() {
        upstream.on("watched", request -> {
            try (Connection store = storeOf(gateway);
                    var query = store.prepareStatement("SELECT count(*) FROM calls WHERE arguments = ?")) {
                query.setString(1, request.arguments().toString());
                request.text(query.executeQuery().getString(1));
            }
        });

        List<CompletableFuture<Answer>> answers = IntStream.range(0, 20)
                .mapToObj(n -> ana.callAsync("watched", Map.of("watched", n)))
                .toList();

        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.join().text()).isEqualTo("1"));
    }

    @Test
    void aStoreThatCannotBeWrittenRefusesCallsUntilItCan() throws SQLException {
        assertThat(ana.call("locked", Map.of()).succeeded()).isTrue();
        try (Connection store = storeOf(gateway);
                Statement lock = store.createStatement()) {
            lock.execute("BEGIN IMMEDIATE");

            Answer answer = ana.call("locked", Map.of());

            assertThat(answer.reason()).isEqualTo("unavailable");
            assertThat(answer.text()).startsWith("The call did not run.");
            eventually(() ->
                    assertThat(Http.get(gateway.opsUrl("/readyz")).statusCode()).isEqualTo(503));
            assertThat(Http.get(gateway.opsUrl("/healthz")).statusCode()).isEqualTo(200);
        }
        eventually(() -> assertThat(ana.call("locked", Map.of()).succeeded()).isTrue());
        eventually(() ->
                assertThat(Http.get(gateway.opsUrl("/readyz")).statusCode()).isEqualTo(200));
        assertThat(Fixtures.callsOf(upstream, "locked")).hasSize(2);
    }

    @Test
    void aRowSaysWhoCalledWhatAndNeverTheResult() {
        upstream.on("described", request -> request.text("the result"));

        ana.initialized("2025-06-18")
                .call("described", new TreeMap<>(Map.of("city", "Zürich\n\0", "password", "hunter2")));

        ObjectNode row = (ObjectNode) Fixtures.rowsOf(gateway, "described").get(0);
        assertThat(row.get("duration_ms").decimalValue()).isPositive();
        assertThat(row.toString()).doesNotContain("the result");
        assertThat((JsonNode) row.retain("caller", "teams", "client", "server", "arguments", "decision", "outcome"))
                .isEqualTo(Json.MAPPER.readTree("""
                {"caller":"ana@example.com","teams":["analysts"],"client":"test/1","server":"fake",
                 "arguments":{"city":"Zürich\\n\\u0000","password":"[redacted]"},"decision":"allowed","outcome":"ok"}"""));
        assertThat(Fixtures.callsOf(upstream, "described").get(0).body()).contains("hunter2");
    }

    @Test
    void aToolsOwnErrorIsRelayedAndLoggedWithoutItsWords() {
        upstream.on(
                "failing",
                request -> request.reply(
                        200, "application/json", """
                {"jsonrpc":"2.0","id":%s,"error":{"code":42,"message":"row data"}}""".formatted(request.message().get("id"))));

        assertThat(ana.call("failing", Map.of()).error()).hasToString("{\"code\":42,\"message\":\"row data\"}");

        assertThat(Fixtures.rowsOf(gateway, "failing").toString())
                .contains("tool_error")
                .doesNotContain("row data");
    }

    @Test
    void aFloodOfRefusalsIsCountedInAFewShortRows() {
        McpClient ben = gateway.client(BEN, "fake");
        for (int i = 0; i < 100; i++) {
            ben.call("guess\0" + i + "x".repeat(1_000), Map.of("padding", "y".repeat(5_000)));
        }

        List<JsonNode> rows = gateway.calls().stream()
                .filter(row -> row.get("caller").stringValue().equals(BEN))
                .toList();
        assertThat(rows)
                .hasSizeLessThan(70)
                .allSatisfy(
                        row -> assertThat(row.toString()).hasSizeLessThan(1_200).contains("refused", "unknown_tool"));
        assertThat(rows.stream().mapToInt(row -> row.get("count").intValue()).sum())
                .isEqualTo(100);
    }

    @Test
    void callsOlderThanTheRetentionAreDeleted(@TempDir Path directory) {
        String servers = "servers: {fake: {%s}}".formatted(entry(upstream));
        try (TestGateway own = TestGateway.start(directory, servers)) {
            own.client(ANA, "fake").call("counted", Map.of());
            assertThat(own.calls()).hasSize(1);
            assertThat(own.installation().configuration().settings().retention())
                    .hasDays(90);

            own.write("call_log: {retention: 1ms}\n" + servers);
            own.restart();

            eventually(() -> assertThat(own.calls()).isEmpty());
        }
    }

    @Test
    void metricsCountByServerToolAndOutcomeWithNoLabelOfACallersMaking() {
        ana.call("counted", Map.of());
        ana.call("counted", Map.of());
        ana.call("invented", Map.of());

        assertThat(Http.get(gateway.opsUrl("/metrics")).body())
                .contains("sluice_calls_total{outcome=\"ok\",server=\"fake\",tool=\"counted\"} 2")
                .contains("sluice_call_duration_seconds_count{outcome=\"ok\",server=\"fake\",tool=\"counted\"} 2")
                .contains("outcome=\"unknown_tool\"")
                .doesNotContain("invented", ANA);
    }

    @Test
    void healthIsOnBothListenersAndMetricsOnOne() {
        for (String path : List.of("/healthz", "/readyz")) {
            assertThat(Http.get(gateway.url(path)).statusCode()).isEqualTo(200);
            assertThat(Http.get(gateway.opsUrl(path)).statusCode()).isEqualTo(200);
        }
        assertThat(Http.get(gateway.url("/metrics")).statusCode()).isEqualTo(404);
        assertThat(Http.get(gateway.opsUrl("/mcp/fake")).statusCode()).isEqualTo(404);
    }
}
