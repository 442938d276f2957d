package dev.sluice.sandbox.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.Web;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SqlTest {
    private final SnowflakeSandbox sandbox = SnowflakeSandbox.start();
    private final McpClient ana = McpClient.of(sandbox, "ana");

    @AfterEach
    void stop() {
        sandbox.close();
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            delimiter = '|',
            value = {
                "ana|[['ANA','ANALYST_EMEA','EMEA','1500']]", "ben|[['BEN','ANALYST_AMER','AMER','2000']]",
                "gwen|[['GWEN','GOVERNANCE','AMER','5000']]", "pat|[['PAT','PLATFORM','TEST','500']]"
            })
    void eachRoleSeesItsOwnRowsOfOneTable(String user, String expected) {
        assertThat(McpClient.of(sandbox, user)
                        .rows("select CURRENT_USER(), current_role(), min(region), count(*) from prod.Sales.ORDERS"))
                .isEqualTo(expected);
    }

    @Test
    void noTableHoldsAnotherRolesRowsAndRolesAgreeOnTheRowsTheyShare() {
        var gwen = McpClient.of(sandbox, "gwen");
        JsonNode tables = ana.json(
                        "run_sql",
                        "sql",
                        "select database_name || '.' || schema_name || '.' || table_name from duckdb_columns() where column_name = 'REGION'")
                .at("/result_set/data");
        sandbox.releaseQueries();
        assertThat(tables).hasSize(6).allSatisfy(table -> {
            String digest = "select count(*), sum(hash(t)) from " + table.get(0).stringValue() + " t";
            assertThat(ana.rows(digest)).startsWith("[[").isEqualTo(gwen.rows(digest + " where region = 'EMEA'"));
        });
        assertThat(McpClient.of(sandbox, "pat").sql("select * from prod.pii.contacts"))
                .contains("does not exist or not authorized");
    }

    @Test
    void cellsAreTextAndColumnsAreUpperCase() {
        String sql =
                "select count(*), 1.50 as price, 2::double as r, timestamp '2026-02-22 10:05:00' as ts, date '2026-02-22' as d, null::text as n";
        JsonNode columns = ana.json("run_sql", "sql", sql).at("/result_set/resultSetMetaData/rowType");
        assertThat(ana.rows(sql)).isEqualTo("[['1','1.50','2.0','2026-02-22 10:05:00.000','2026-02-22',null]]");
        assertThat(columns.findValuesAsString("name")).containsExactly("COUNT(*)", "PRICE", "R", "TS", "D", "N");
        assertThat(columns.findValuesAsString("type"))
                .containsExactly("fixed", "fixed", "real", "timestamp_ntz", "date", "text");
        assertThat(ana.sql("select 1 where false")).contains("\"numRows\":0").doesNotContain("\"data\"");
    }

    @Test
    void failuresAreWordedAsSnowflakeWordsThem() {
        assertThat(ana.sql("select * from t"))
                .startsWith(
                        "MCP error calling tool run_sql: MCP Server tool error: SQL compilation error:\nObject 'T' does not exist or not authorized.\nrequest-id: ");
        assertThat(ana.sql("selec 1")).contains("SQL compilation error:\nsyntax error");
        assertThat(ana.sql("select 1; select 2")).contains("statement count 2");
        assertThat(ana.rows("select ';' /* ; */; -- done")).isEqualTo("[[';']]");
    }

    @Test
    void writesNeedTheSwitch() {
        assertThat(ana.sql("delete from orders")).contains("read-only");
        assertThat(ana.sql("explain analyze delete from orders")).contains("read-only");
        assertThat(ana.rows("show tables")).contains("ORDERS");
        sandbox.set(Quirk.READ_ONLY_REFUSES_SHOW, true);
        assertThat(ana.sql("show tables")).contains("read-only");

        sandbox.setSqlReadOnly(false);
        assertThat(ana.rows("delete from orders")).isEqualTo("[['1500']]");
        assertThat(ana.rows("select count(*) from orders")).isEqualTo("[['0']]");
    }

    @Test
    void sqlCannotTouchFilesOrSettings(@TempDir Path folder) throws IOException {
        sandbox.setSqlReadOnly(false);
        Path file = Files.writeString(folder.resolve("in.txt"), "private");
        assertThat(ana.sql("set enable_external_access = true")).contains("locked");
        assertThat(ana.sql("select content from read_text('" + file + "')")).contains("disabled by configuration");
        assertThat(ana.sql("copy orders to '" + folder.resolve("out.csv") + "'"))
                .contains("disabled by configuration");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void aHugeResultIsCutAt250Kilobytes() {
        String sql = "select * from orders a, orders b";
        assertThat(ana.sql(sql)).hasSize(250 * 1024).startsWith("{\"query_id\"");
        sandbox.set(Quirk.CUT_DROPS_ROWS, true);
        assertThat(ana.json("run_sql", "sql", sql).toString().length()).isBetween(200 * 1024, 250 * 1024);
    }

    @Test
    void slowQueriesHoldUpNeitherOtherQueriesNorClosing() {
        var request = ana.request(
                        "tools/call", "name", "run_sql", "arguments", Map.of("sql", "select system$wait(600)"))
                .build();
        var slow = IntStream.range(0, 20)
                .mapToObj(i -> Web.CLIENT.sendAsync(request, HttpResponse.BodyHandlers.discarding()))
                .toList();
        assertThat(ana.rows("SELECT SYSTEM$WAIT(0.3)")).isEqualTo("[['waited 0.3 seconds']]");
        assertThat(slow).noneMatch(Future::isDone);
    }
}
