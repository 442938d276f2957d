package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RetryStormTest {
    private static final AtomicInteger SERIAL = new AtomicInteger(700_000);
    private static SnowflakeSandbox snowflake;
    private static TestGateway gateway;
    private static final Map<String, McpClient> ANA = new HashMap<>();

    private final String marker = Integer.toString(SERIAL.incrementAndGet());
    private final String slow = "-- a question\nselect count(*) + " + marker + " from prod.sales.orders;";

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        snowflake.setSqlReadOnly(false);
        gateway = TestGateway.start(directory, """
                servers:
                  patient: &entry {%s, access: {users: [ana@example.com, ben@example.com]}, tools: {run_sql: {}}, sql: {writes: allow}}
                  hasty: {<<: *entry, sql: {repeat_guard: {grace: 100ms, after: 1ms}}}
                limits:
                  once: {servers: [patient], users: [ben@example.com], calls: 1, every: 1h}
                """.formatted(TestGateway.entryFor(snowflake)));
        Stream.of("patient", "hasty").forEach(server -> ANA.put(server, gateway.connected("ana", server, snowflake)));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
    }

    @BeforeEach
    void slowItDown() {
        snowflake.delayQueries(marker, Duration.ofMinutes(1));
    }

    @AfterEach
    void letItGo() {
        snowflake.releaseQueries();
    }

    @Test
    void aTimedOutQueryRetriedFiveTimesRunsOnceAndSpendsOnce() {
        McpClient ben = gateway.connected("ben", "patient", snowflake).initialized("2025-11-25");

        for (int attempt = 1; attempt <= 5; attempt++) {
            giveUp(ben, attempt);
        }
        CompletableFuture<Answer> last = ben.callAsync("run_sql", Map.of("sql", slow));
        await().until(() -> admitted() == 6);
        snowflake.releaseQueries();

        assertThat(last.join().rows()).containsExactly(List.of(Integer.toString(Integer.parseInt(marker) + 2_000)));
        assertThat(sent()).isEqualTo(1);
        assertThat(gateway.calls().stream().filter(this::isMine).skip(1))
                .allMatch(call -> call.get("parent_id").isString());
    }

    @Test
    void aResultThatCameWhileNobodyWaitedIsKeptForTheRetry() {
        McpClient ana = ANA.get("patient").initialized("2025-06-18");
        giveUp(ana, 1);
        snowflake.releaseQueries();
        await().until(() -> gateway.calls().stream()
                .filter(this::isMine)
                .allMatch(call -> call.get("outcome").stringValue().equals("ok")));

        assertThat(ana.sql(slow).succeeded()).isTrue();
        assertThat(sent()).isEqualTo(1);
        assertThat(ana.sql(slow).succeeded()).isTrue();
        assertThat(sent()).isEqualTo(2);
    }

    @Test
    void aReadThatNobodyAdoptsIsCancelledInSnowflakeAndThenRefused() {
        HttpRequest.Builder call = ANA.get("hasty")
                .modern()
                .build(1, "tools/call", Map.of("name", "run_sql", "arguments", Map.of("sql", slow)));
        CompletableFuture<?> reply = Http.send(call);
        await().until(() -> statuses().equals(List.of("RUNNING")));

        reply.cancel(true);

        await().until(() -> !statuses().contains("RUNNING"));
        Answer again = ANA.get("hasty").sql(slow);
        assertThat(again.reason()).isEqualTo("repeat");
        assertThat(again.text()).contains("did not run", "Change it first");
        assertThat(sent()).isEqualTo(1);
    }

    @Test
    void nothingIsCancelledWhenTwoQueriesMatch() {
        CompletableFuture<Answer> other = ANA.get("patient").callAsync("run_sql", Map.of("sql", slow));
        await().until(() -> statuses().size() == 1);
        long lookups = historyLookups();

        McpClient hasty = ANA.get("hasty").initialized("2025-11-25");
        CompletableFuture<Answer> abandoned = McpClient.send(
                hasty.build(9, "tools/call", Map.of("name", "run_sql", "arguments", Map.of("sql", slow))));
        await().until(() -> statuses().size() == 2);
        McpClient.send(hasty.build(null, "notifications/cancelled", Map.of("requestId", 9)))
                .join();
        abandoned.join();
        await().until(() -> historyLookups() > lookups);

        await().during(Duration.ofMillis(300)).until(() -> statuses().equals(List.of("RUNNING", "RUNNING")));
        snowflake.releaseQueries();
        assertThat(other.join().succeeded()).isTrue();
    }

    @Test
    void aWriteIsNotSentWhileTheSameOneRunsOrIsInDoubt() {
        McpClient ana = ANA.get("patient").initialized("2025-11-25");
        String write = "delete from prod.sales.products where 1 = " + marker;
        CompletableFuture<Answer> first = McpClient.send(
                ana.build(7, "tools/call", Map.of("name", "run_sql", "arguments", Map.of("sql", write))));
        await().until(() -> sent() == 1);

        assertThat(ana.sql(write).text()).contains("still running");
        McpClient.send(ana.build(null, "notifications/cancelled", Map.of("requestId", 7)))
                .join();
        first.join();
        gateway.restart();

        Answer inDoubt = ana.sql(write);
        assertThat(inDoubt.reason()).isEqualTo("repeat");
        assertThat(inDoubt.text()).contains("outcome is unknown");
        assertThat(sent()).isEqualTo(1);
    }

    private void giveUp(McpClient client, int id) {
        long before = admitted();
        CompletableFuture<Answer> call = McpClient.send(
                client.build(id, "tools/call", Map.of("name", "run_sql", "arguments", Map.of("sql", slow))));
        await().until(() -> admitted() > before && sent() > 0);
        McpClient.send(client.build(null, "notifications/cancelled", Map.of("requestId", id)))
                .join();
        assertThat(call.join().messages()).isEmpty();
    }

    private boolean isMine(JsonNode call) {
        return call.get("arguments").toString().contains(marker)
                && call.get("decision").stringValue().equals("allowed");
    }

    private long admitted() {
        return gateway.calls().stream().filter(this::isMine).count();
    }

    private long sent() {
        return snowflake.calls().stream()
                .filter(call -> call.arguments().toString().contains(marker))
                .count();
    }

    private List<String> statuses() {
        return snowflake.queries().stream()
                .filter(query -> query.text().contains(marker) && !query.text().startsWith("EXPLAIN"))
                .map(query -> query.status().toString())
                .toList();
    }

    private static long historyLookups() {
        return snowflake.queries().stream()
                .filter(query -> query.text().contains("QUERY_HISTORY"))
                .count();
    }
}
