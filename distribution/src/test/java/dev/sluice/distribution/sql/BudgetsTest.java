package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.http.LoopbackServer;
import dev.sluice.sandbox.snowflake.McpFault;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.sandbox.warehouse.Query;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetsTest {
    private static ZoneId zone;
    private static SnowflakeSandbox snowflake;
    private static Inbox inbox;
    private static TestGateway gateway;
    private static ApiClient admin;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        snowflake = SnowflakeSandbox.start();
        inbox = new Inbox();
        // Where it is about noon, so that no day ends during a test.
        zone = ZoneOffset.ofHours(12 - OffsetDateTime.now(ZoneOffset.UTC).getHour());
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                time_zone: '%2$s'
                teams: {analysts: {members: [ana@example.com, ben@example.com]}}
                channels: {finance: {type: webhook, url: '%3$s'}}
                servers:
                  own: {%1$s}
                  shared: {%1$s}
                  loose: {%1$s, sql: {writes: allow, approve_above: never}}
                  timed: {%1$s, warehouse_size: 6X-Large}
                budgets:
                  daily: {servers: [own, loose], scanned: 100GB, every: day}
                  pooled: {servers: [shared], per: team, scanned: 100GB, every: day, notify: [finance]}
                  compute: {servers: [timed], per: server, credits: 0.02, every: day}
                """.formatted(
                        TestGateway.entryFor(snowflake)
                                + ", tools: {run_sql: {}}, access: {users: [team:analysts, gwen@example.com], approvers: [pat@example.com]}",
                        zone,
                        inbox.url()));
        admin = ApiClient.of(gateway, "pat@example.com");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        inbox.close();
        snowflake.close();
    }

    @Test
    void concurrentCallsCannotOvershootAndOnlyATopUpMakesRoom() {
        McpClient ana = gateway.connected("ana", "own", snowflake);
        snowflake.clearObservations();
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 12)
                .mapToObj(i -> ana.callAsync("run_sql", Map.of("sql", Verdicts.days(3) + " -- " + i)))
                .toList();

        assertThat(answers.stream().map(answer -> Verdicts.of(answer.join())))
                .containsOnly("ran", "budget")
                .filteredOn("ran"::equals)
                .hasSize(3);
        assertThat(Verdicts.statements(snowflake, Query.Via.MCP)).hasSize(3);

        gateway.restart();
        assertThat(ana.sql(Verdicts.days(3)).text())
                .contains(
                        "10 GB left of 100 GB",
                        "needs 30 GB",
                        LocalDate.now(zone).plusDays(1) + " at 00:00");
        assertThat(Verdicts.of(ana.sql(Verdicts.days(300))))
                .as("refused, not held")
                .isEqualTo("budget");
        assertThat(Verdicts.of(ana.sql("show tables"))).isEqualTo("ran");

        admin.send("POST", "/budgets/daily/top-ups", "{'for':'anna@example.com','amount':'25GB'}", null)
                .expect(422);

        admin.send("POST", "/budgets/daily/top-ups", "{'for':'Ana@example.com','amount':'25GB'}", null)
                .expect(200);
        assertThat(Verdicts.of(ana.sql(Verdicts.days(3)))).isEqualTo("ran");
        ApiClient.Reply mine = ApiClient.of(gateway, "ana@example.com").get("/me/budgets");
        assertThat(mine.each("budget")).containsExactly("compute", "daily", "pooled");
        assertThat(mine.text("/items/1/left")).isEqualTo("5000000000");
        assertThat(admin.get("/activity?action=budget.top_up").each("subject")).containsExactly("daily");
    }

    @Test
    void aTeamSharesItsBudgetAndIsToldOnceAtEachMark() {
        McpClient ana = gateway.connected("ana", "shared", snowflake);
        McpClient ben = gateway.connected("ben", "shared", snowflake);

        assertThat(Verdicts.of(ana.sql(Verdicts.days(8)))).isEqualTo("ran");
        assertThat(Verdicts.of(ben.sql(Verdicts.days(1)))).isEqualTo("ran");
        assertThat(ben.sql(Verdicts.days(2)).text()).contains("10 GB left", "team analysts");
        assertThat(Verdicts.of(ben.sql(Verdicts.days(1)))).isEqualTo("ran");

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(inbox.bodies)
                        .satisfiesExactlyInAnyOrder(
                                body -> assertThat(body).contains("team analysts has reached 80%"),
                                body -> assertThat(body).contains("team analysts has run out")));
    }

    @Test
    void onlyWhatProvablyDidNotRunIsGivenBack() {
        McpClient ben = gateway.connected("ben", "own", snowflake);
        ben.tools();

        snowflake.failMcpRequests(1, McpFault.RATE_LIMITED);
        assertThat(ben.sql(Verdicts.days(4)).reason()).isEqualTo("upstream");
        snowflake.failMcpRequests(1, McpFault.CUT_OFF);
        assertThat(ben.sql(Verdicts.days(2)).reason()).isEqualTo("outcome_unknown");

        gateway.calls();
        assertThat(admin.get("/balances?for=ben@example.com").each("used")).containsExactly("20000000000");
    }

    @Test
    void unknownCostCountsAsATenthAndAPeekAsLittle() {
        McpClient gwen = gateway.connected("gwen", "loose", snowflake);

        assertThat(gwen.sql("select 1 ->> select 2").text()).contains("budget 'daily' counts it as 10 GB");
        assertThat(Verdicts.of(gwen.sql("select system$wait(0)"))).isEqualTo("ran");
        assertThat(Verdicts.of(gwen.sql("select * from web_events limit 1"))).isEqualTo("ran");

        assertThat(admin.get("/balances?for=gwen@example.com").each("used")).containsExactly("11000000000");
    }

    @Test
    void creditsFollowDurationAndAreCalledEstimates() {
        McpClient ana = gateway.connected("ana", "timed", snowflake);
        snowflake.delayQueries("'slow'", Duration.ofMillis(200));

        assertThat(Verdicts.of(ana.sql("select 'slow'"))).isEqualTo("ran");
        assertThat(gateway.calls())
                .filteredOn(call -> call.get("server").stringValue().equals("timed"))
                .singleElement()
                .satisfies(call ->
                        assertThat(call.get("estimated_credits").doubleValue()).isGreaterThan(0.028));
        assertThat(ana.sql("select 2").text()).contains("0 estimated credits left of 0.02");
    }

    /** Receives webhooks. */
    private static final class Inbox implements AutoCloseable {
        final List<String> bodies = new CopyOnWriteArrayList<>();
        private final LoopbackServer server = new LoopbackServer(0);

        Inbox() {
            server.start(exchange -> {
                bodies.add(exchange.body());
                exchange.send(204);
            });
        }

        URI url() {
            return server.url().resolve("/hook");
        }

        @Override
        public void close() {
            server.close();
        }
    }
}
