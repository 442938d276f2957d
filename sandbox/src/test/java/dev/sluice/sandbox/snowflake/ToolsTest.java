package dev.sluice.sandbox.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ToolsTest {
    private final SnowflakeSandbox sandbox = SnowflakeSandbox.start();
    private final McpClient ana = McpClient.of(sandbox, "ana");
    private final McpClient ben = McpClient.of(sandbox, "ben");

    @AfterEach
    void stop() {
        sandbox.close();
    }

    @Test
    void theAgentExistsOnlyForRolesThatMayUseIt() {
        assertThat(ben.tools().findValuesAsString("name"))
                .containsExactly("run_sql", "revenue", "search_tickets", "close_ticket");
        assertThat(ana.tools().findValuesAsString("name")).contains("support_agent", "AGENT_RUN_RESULT");
        assertThat(ben.message("support_agent", "text", "refund")
                        .at("/error/code")
                        .intValue())
                .isEqualTo(-32602);
        sandbox.set(Quirk.UNKNOWN_TOOL_AS_RESULT, true);
        assertThat(ben.text("support_agent", "text", "refund")).endsWith("Unknown tool: support_agent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Monthly sales", "best products", "top customers", "by region", "total revenue"})
    void theAnalystsSqlRuns(String question) {
        assertThat(ana.rows(ana.json("revenue", "message", question)
                        .at("/1/statement")
                        .stringValue()))
                .startsWith("[['");
    }

    @Test
    void searchAgreesWithSql() {
        var filter = Json.parse("""
                {"@and": [{"@gte": {"ticket_id": 95}}, {"@not": {"@eq": {"status": "closed"}}}]}""");
        JsonNode found = ben.json(
                "search_tickets", "query", "firmware", "columns", List.of("ticket_id"), "limit", 3, "filter", filter);
        assertThat("[['" + String.join("'],['", found.findValuesAsString("ticket_id")) + "']]")
                .isEqualTo(ben.rows("""
                select ticket_id from prod.support.tickets
                where body like '%firmware%' and ticket_id >= 95 and status <> 'closed' order by 1 limit 3"""));

        sandbox.set(Quirk.SEARCH_WITHOUT_CONTENT, true);
        assertThat(ben.message("search_tickets", "query", "refund").at("/result/results"))
                .hasSize(10);
    }

    @Test
    void aBackgroundRunGivesTheSameAnswerToItsOwnerOnly() {
        JsonNode content = ana.json("support_agent", "text", "late shipment").get("content");
        String run = Json.text(ana.json("support_agent", "text", "late shipment", "background", true), "run_id");
        assertThat(content.at("/3/text").stringValue()).matches("[1-9]\\d* tickets match.*");
        assertThat(ana.message("AGENT_RUN_RESULT", "run_id", run).at("/result/structuredContent/content"))
                .isEqualTo(content);
        assertThat(McpClient.of(sandbox, "gwen").text("AGENT_RUN_RESULT", "run_id", run))
                .contains("does not exist");
        assertThat(ana.text("ASYNC_AGENT_RUN_CANCEL", "run_id", run)).contains("cancelled");
    }

    @Test
    void theProcedureClosesATicketThatTheRoleSees() {
        String open = ana.json(
                        "run_sql", "sql", "select min(ticket_id) from prod.support.tickets where status = 'open'")
                .at("/result_set/data/0/0")
                .stringValue();
        assertThat(ana.text("close_ticket", "ticket_id", Integer.valueOf(open))).endsWith("is closed.");
        assertThat(ana.rows("select status from prod.support.tickets where ticket_id = " + open))
                .isEqualTo("[['closed']]");
        sandbox.set(Quirk.GENERIC_AS_RESULT_SET, true);
        assertThat(ben.text("close_ticket", "ticket_id", Integer.valueOf(open)))
                .contains("result_set", "was not found");
    }

    @Test
    void toolsCanBeChangedWhileRunning() {
        sandbox.describeTool("run_sql", "Changed");
        sandbox.annotateTool("run_sql", Map.of("readOnlyHint", false));
        sandbox.removeTool("revenue");
        sandbox.addTool("R & D", "Echoes", JsonNode::toString);
        assertThat(ben.tools().get(0).toString()).contains("Changed", "\"annotations\":{\"readOnlyHint\":false}");
        assertThat(ben.text("R & D", "a", 1)).isEqualTo("{\"a\":1}");

        sandbox.setPageSize(3);
        sandbox.set(Quirk.NO_ANNOTATIONS, true);
        String cursor =
                Web.json(ben.send("tools/list")).at("/result/nextCursor").stringValue();
        assertThat(ben.send("tools/list", "cursor", cursor).body())
                .contains("R & D")
                .doesNotContain("run_sql", "nextCursor", "annotations");
    }

    @Test
    void aStagedToolFailurePassesAndCallsAreObserved() {
        sandbox.failToolCalls(1, "Agent error (code 399504): Access denied for trial accounts.");
        assertThat(ben.sql("select 1")).startsWith("MCP error calling tool run_sql: Agent error");
        assertThat(ben.rows("select 1")).isEqualTo("[['1']]");
        assertThat(sandbox.count("tools/call")).isEqualTo(2);
        assertThat(sandbox.calls()).hasSize(2).allSatisfy(call -> {
            assertThat(call).hasToString("run_sql by BEN as ANALYST_AMER");
            assertThat(call.arguments()).isEqualTo(Json.object("sql", "select 1"));
            assertThat(call.headers().get("AUTHORIZATION")).isEqualTo("Bearer " + ben.token());
        });
    }
}
