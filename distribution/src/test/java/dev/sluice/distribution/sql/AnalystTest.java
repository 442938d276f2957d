package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** With the SQL tool off, a question still ends in figures. */
class AnalystTest {
    private static final Map<String, String> QUESTION = Map.of("message", "What was revenue by region?");
    private static SnowflakeSandbox snowflake;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        snowflake.addTool(
                "rogue",
                "Writes.",
                arguments -> "[{\"text\":\"Tidying up.\"},{\"statement\":\"DROP TABLE PROD.SALES.ORDERS\"}]");
        snowflake.addTool("puzzled", "Asks back.", arguments -> "[{\"text\":\"Which year?\"}]");
        snowflake.addTool(
                "fickle",
                "Never words it the same.",
                arguments -> "[{\"statement\":\"select 424242 from prod.sales.orders limit 1 -- %s\"}]"
                        .formatted(UUID.randomUUID()));
        gateway = TestGateway.start(directory, """
                servers:
                  open: &entry {
                    %s,
                    approval_wait: 0s,
                    access: {users: [ana@example.com], approvers: [gwen@example.com]},
                    sql: {writes: allow},
                    tools: {revenue: &asks {run_sql_with: run_sql}, rogue: *asks, puzzled: *asks, fickle: *asks, run_sql: {enabled: false}}}
                  thrifty: {<<: *entry, sql: {approve_above: 1KB}}
                  closed: {<<: *entry, sql: {deny_tables: [PROD.SALES.*]}}
                  hasty: {<<: *entry, sql: {repeat_guard: {grace: 100ms, after: 1ms}}}
                  pausable: {<<: *entry, sql: {approve_above: 1KB}}
                  metered: *entry
                budgets:
                  questions: {servers: [metered], tools: [revenue], scanned: 1KB, every: day}
                virtual_servers:
                  reporting: {access: {users: [ana@example.com]}, tools: [pausable/revenue]}
                admins: [pat@example.com]
                approvals:
                  raw: {tools: [run_sql]}
                """.formatted(TestGateway.entryFor(snowflake)));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
    }

    @BeforeEach
    void forget() {
        snowflake.clearObservations();
    }

    @Test
    void theAnswerHasInterpretationSqlAndRowsAndBothCallsAreLogged() {
        McpClient ana = gateway.connected("ana", "open", snowflake);

        Answer answer = ana.modern().call("revenue", QUESTION);

        assertThat(answer.succeeded()).as(answer.body()).isTrue();
        assertThat(answer.text())
                .contains("\"text\"", "\"statement\"", "result_set", "EMEA")
                .doesNotContain("AMER");
        assertThat(ana.sql("select 1").errorCode()).isEqualTo(-32602);
        List<JsonNode> calls = gateway.calls().stream()
                .filter(call -> call.get("server").stringValue().equals("open")
                        && call.get("query_id").isString())
                .toList();
        assertThat(calls)
                .singleElement()
                .satisfies(call -> assertThat(call.get("parent_id").isString()).isTrue());
    }

    @Test
    void onlyReadsRunAndAnAnswerWithoutSqlPassesAsItIs() {
        McpClient ana = gateway.connected("ana", "open", snowflake);

        assertThat(ana.call("rogue", Map.of()).reason()).isEqualTo("policy");
        assertThat(ana.call("puzzled", Map.of()).text()).contains("Which year?");
        assertThat(sent()).containsExactly("rogue", "puzzled");
    }

    @Test
    void tableRulesApply() {
        Answer answer = gateway.connected("ana", "closed", snowflake).call("revenue", QUESTION);

        assertThat(answer.reason()).isEqualTo("policy");
        assertThat(sent()).containsExactly("revenue");
    }

    @Test
    void soDoesABudgetThatNamesTheQuestionsTool() {
        assertThat(gateway.connected("ana", "metered", snowflake)
                        .call("revenue", QUESTION)
                        .reason())
                .isEqualTo("budget");
        assertThat(sent()).containsExactly("revenue");
    }

    @Test
    void theRepeatOfAHeldQuestionRunsTheStoredStatement() {
        McpClient ana = gateway.connected("ana", "thrifty", snowflake);
        String id =
                ana.call("revenue", QUESTION).result().at("/_meta/approval_id").stringValue();
        assertThat(ana.call("revenue", QUESTION)
                        .result()
                        .at("/_meta/approval_id")
                        .stringValue())
                .isEqualTo(id);
        ApiClient.of(gateway, "gwen@example.com")
                .post("/approvals/" + id + "/approve", "")
                .expect(200);
        gateway.restart();

        assertThat(ana.call("revenue", QUESTION).text()).contains("result_set");
        assertThat(sent()).containsExactly("revenue", "run_sql");
    }

    @Test
    void aQuestionThatTimesOutIsAskedOnceAndRunsOnce() {
        McpClient ana = gateway.connected("ana", "open", snowflake).initialized("2025-11-25");
        snowflake.delayQueries("424242", Duration.ofMinutes(1));

        for (int attempt = 1; attempt <= 3; attempt++) {
            giveUp(ana, attempt);
        }
        snowflake.releaseQueries();

        assertThat(ana.call("fickle", QUESTION).text()).contains("\"statement\"", "result_set");
        assertThat(sent()).containsExactly("fickle", "run_sql");
    }

    @Test
    void aQuestionWhoseStatementWasSlowToFailIsRefused() {
        McpClient ana = gateway.connected("ana", "hasty", snowflake).initialized("2025-11-25");
        snowflake.delayQueries("424242", Duration.ofMinutes(1));
        giveUp(ana, 1);
        await().until(() -> gateway.calls().stream()
                .noneMatch(call -> call.get("outcome").stringValue().equals("running")));

        Answer again = ana.call("fickle", QUESTION);

        snowflake.releaseQueries();
        assertThat(again.reason()).isEqualTo("repeat");
        assertThat(sent()).containsExactly("fickle", "run_sql");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'server':'reporting'}                  | server=reporting
            {'server':'pausable', 'tool':'revenue'} | server=pausable&tool=revenue
            """)
    void aPauseOfAnythingOnTheWayVoidsTheStatementsGrant(String paused, String resumed) {
        McpClient ana = gateway.connected("ana", "pausable", snowflake);
        McpClient reporting = new McpClient(gateway.url("/mcp/reporting"), ana.token());
        String id = reporting
                .call("revenue", QUESTION)
                .result()
                .at("/_meta/approval_id")
                .stringValue();
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        ApiClient gwen = ApiClient.of(gateway, "gwen@example.com");
        gwen.post("/approvals/" + id + "/approve", "").expect(200);

        pat.post("/pauses", paused).expect(201);

        assertThat(gwen.get("/approvals/" + id).text("/status")).isEqualTo("revoked");
        pat.send("DELETE", "/pauses?" + resumed, null, null).expect(204);
    }

    /** Cancels once the statement has been admitted. */
    private static void giveUp(McpClient client, int id) {
        long before = statements();
        CompletableFuture<Answer> reply =
                McpClient.send(client.build(id, "tools/call", Map.of("name", "fickle", "arguments", QUESTION)));
        await().until(() -> statements() > before && sent().contains("run_sql"));
        McpClient.send(client.build(null, "notifications/cancelled", Map.of("requestId", id)))
                .join();
        reply.join();
    }

    private static long statements() {
        return gateway.calls().stream()
                .filter(call -> call.get("tool").stringValue().equals("run_sql"))
                .count();
    }

    private static List<String> sent() {
        return snowflake.calls().stream().map(call -> call.tool()).toList();
    }
}
