package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
        gateway = TestGateway.start(directory, """
                servers:
                  open: &entry {
                    %s,
                    approval_wait: 0s,
                    access: {users: [ana@example.com], approvers: [gwen@example.com]},
                    sql: {writes: allow},
                    tools: {revenue: &asks {run_sql_with: run_sql}, rogue: *asks, puzzled: *asks, run_sql: {enabled: false}}}
                  thrifty: {<<: *entry, sql: {approve_above: 1KB}}
                  closed: {<<: *entry, sql: {deny_tables: [PROD.SALES.*]}}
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

    private static List<String> sent() {
        return snowflake.calls().stream().map(call -> call.tool()).toList();
    }
}
