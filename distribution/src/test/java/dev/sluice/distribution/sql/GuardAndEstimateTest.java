package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.McpFault;
import dev.sluice.sandbox.snowflake.Quirk;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.sandbox.warehouse.Query;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement and its price are known before it runs, as the upstream's own record shows. */
class GuardAndEstimateTest {
    private static final Map<String, McpClient> CLIENTS = new HashMap<>();
    private static SnowflakeSandbox snowflake;
    private static FakeUpstream other;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        other = new FakeUpstream("query");
        String access = "access: {users: [ana@example.com, ben@example.com], approvers: [gwen@example.com]}";
        gateway = TestGateway.start(directory, """
                max: {sql: 8KiB}
                servers:
                  usual: {%1$s}
                  strict: {%1$s, sql: {writes: deny, deny_tables: [PROD.PII.*], deny_above: 2TB}}
                  free: {%1$s, sql: {writes: allow, approve_above: never, repeat_guard: off}}
                  other: {url: '%2$s', %3$s, tools: {query: {sql_argument: text}}, sql: {writes: deny}}
                  watched: {%1$s, sql: {approve_above: never}}
                rules:
                  trial: {servers: [watched], when: cost.bytes > 1, then: deny, mode: report}
                """.formatted(
                        TestGateway.entryFor(snowflake) + ", tools: {run_sql: {}}, " + access, other.url(), access));
        List.of("usual", "strict", "free")
                .forEach(server -> CLIENTS.put(server, gateway.connected("ana", server, snowflake)));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        other.close();
        snowflake.close();
    }

    @BeforeEach
    void forget() {
        snowflake.clearObservations();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            usual  | select 'drop table x' from orders limit 1             | ran      | 1 |
            usual  | select count(*) from web_events                       | held     | 1 | 3.65 TB, in 219,000 of 219,000 partitions of PROD.SALES.WEB_EVENTS
            usual  | select sum(price) from web_events, products           | held     | 1 | cartesian join
            usual  | select * from web_events limit 3                      | ran      | 1 |
            usual  | select * from nowhere                                 | upstream | 1 | qualify every name
            usual  | show tables                                           | ran      | 0 |
            usual  | select count(*) from information_schema.tables        | ran      | 0 |
            usual  | select 1 from information_schema.tables, web_events   | held     | 1 | unknown
            usual  | select 1 ->> select 2                                 | held     | 0 | unknown
            usual  | select 1 ->> drop table orders                        | held     | 0 | not plainly one read
            usual  | select 1 from table(generator(timelimit => 3600))     | held     | 0 | TIMELIMIT
            usual  | select 1 from information_schema.tables, table(generator(rowcount => 1, TimeLimit/**/=>9)) | held | 0 | TIMELIMIT
            usual  | select 'generator(timelimit => 9)' as timelimit       | ran      | 1 |
            usual  | delete from orders                                    | held     | 0 | not plainly one read
            strict | select 1; drop table orders                           | policy   | 0 | sql.writes
            strict | select * from prod.pii.contacts                       | policy   | 0 | deny_tables
            strict | select * from contacts                                | policy   | 0 | Write it in full
            strict | select * from table(result_scan(last_query_id()))     | policy   | 0 | RESULT_SCAN
            strict | select * from prod.sales.customer_directory           | policy   | 1 | PROD.PII.CONTACTS
            strict | select * from prod.sales.customer_directory ->> select 1 | held  | 0 | could hide a denied table
            strict | select count(*) from prod.sales.web_events            | cost     | 1 | Narrow it
            free   | select count(*) from web_events                       | ran      | 0 |
            free   | select system$wait(0)                                 | ran      | 0 |
            """)
    void aStatementRunsUnalteredOrNotAtAll(String server, String sql, String verdict, int plans, String told) {
        Answer answer = CLIENTS.get(server).sql(sql);

        assertThat(Verdicts.of(answer)).as(answer.text()).isEqualTo(verdict);
        assertThat(answer.text()).contains(told == null ? "result_set" : told);
        assertThat(plans()).hasSize(plans);
        assertThat(Verdicts.statements(snowflake, Query.Via.MCP))
                .isEqualTo(verdict.equals("ran") ? List.of(sql) : List.of());
    }

    @Test
    void aCostlyQueryRunsOnceItIsApproved() {
        String sql = Verdicts.days(200);
        String id =
                CLIENTS.get("usual").sql(sql).result().at("/_meta/approval_id").stringValue();
        ApiClient gwen = ApiClient.of(gateway, "gwen@example.com");

        assertThat(gwen.get("/approvals/" + id).body()).contains("2 TB", "120,000 of 219,000 partitions");
        gwen.send("POST", "/approvals/" + id + "/approve", null, null).expect(200);
        assertThat(Verdicts.of(CLIENTS.get("usual").sql(sql))).isEqualTo("ran");
        assertThat(Verdicts.statements(snowflake, Query.Via.MCP)).containsExactly(sql);
    }

    @Test
    void onlyTheSemicolonThatEndsAStatementIsLeftOutOfItsPlan() {
        String body = "/* a; b */ select ';' -- c;\nfrom orders limit 1";

        assertThat(CLIENTS.get("usual").sql(body + "; -- done; really").succeeded())
                .isTrue();
        assertThat(plans()).containsExactly("EXPLAIN USING JSON " + body);
    }

    @Test
    void whatOnlyLooksLikeTheArgumentIsRefused() {
        List<Map<String, ?>> disguises = List.of(
                Map.of("SQL", "drop table orders"),
                Map.of("sql", "select 1", "Sql", "drop table orders"),
                Map.of("sql", List.of("drop table orders")),
                Map.of("sql", "select 1" + " ".repeat(9_000)));

        assertThat(disguises)
                .allSatisfy(arguments -> assertThat(
                                CLIENTS.get("free").call("run_sql", arguments).reason())
                        .isEqualTo("policy"));
        assertThat(snowflake.calls()).isEmpty();
    }

    @Test
    void anotherServerIsGuardedByItsNamedArgument() {
        McpClient client = gateway.client("ana@example.com", "other");

        assertThat(client.call("query", Map.of("text", "drop table t")).reason())
                .isEqualTo("policy");
        assertThat(client.call("query", Map.of("text", "select 1")).succeeded()).isTrue();
        assertThat(other.calls()).hasSize(1);
    }

    @Test
    void anEstimateIsRememberedForItsOwnUserAlone() {
        McpClient ben = gateway.connected("ben", "usual", snowflake);
        for (McpClient client : List.of(CLIENTS.get("usual"), CLIENTS.get("usual"), ben)) {
            assertThat(client.sql(Verdicts.days(2)).succeeded()).isTrue();
        }

        assertThat(snowflake.queries())
                .filteredOn(query -> query.via() == Query.Via.SQL_API)
                .extracting(Query::user)
                .containsExactly("ANA", "BEN");
    }

    @Test
    void aPlanThatOnlyAReportWantedStopsNothing() {
        gateway.connected("ana", "watched", snowflake).sql("select * from nowhere");

        assertThat(snowflake.calls()).hasSize(1);
    }

    @Test
    void aFailureToEstimateHoldsTheCallAndIsNotRemembered() {
        snowflake.failSqlApiRequests(1, McpFault.UNAVAILABLE);

        assertThat(Verdicts.of(CLIENTS.get("usual").sql(Verdicts.days(3)))).isEqualTo("held");
        assertThat(snowflake.calls()).isEmpty();
        assertThat(Verdicts.of(CLIENTS.get("usual").sql(Verdicts.days(3)))).isEqualTo("ran");
    }

    @Test
    void anEstimateSurvivesAnExpiredTokenAndALateAnswer() {
        CLIENTS.get("usual").tools();
        snowflake.expireAccessTokens();
        snowflake.set(Quirk.SQL_API_ALWAYS_ASYNC, true);
        Answer answer = CLIENTS.get("usual").sql(Verdicts.days(4));
        snowflake.set(Quirk.SQL_API_ALWAYS_ASYNC, false);

        assertThat(Verdicts.of(answer)).as(answer.text()).isEqualTo("ran");
        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(plans()).hasSize(1);
    }

    @Test
    void theLogSaysWhoReadATableEvenThroughAView() {
        assertThat(CLIENTS.get("usual")
                        .sql("select email from customer_directory")
                        .succeeded())
                .isTrue();
        gateway.calls();

        assertThat(gateway.cli("calls", "export", "--table", "contacts", "--outcome", "ok")
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .contains("ana@example.com", "PROD.PII.CONTACTS", "1000000");
    }

    private static List<String> plans() {
        return Verdicts.statements(snowflake, Query.Via.SQL_API);
    }
}
