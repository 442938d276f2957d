package dev.sluice.distribution.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What people are told of a held call, and what bounds holding and estimating. */
class HeldCallsTest {
    private static final long TERABYTE = 1_000_000_000_000L;
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static LazySnowflake snowflake;
    private static GreenMail smtp;
    private static TestGateway gateway;
    private static ApiClient gwen;
    private static ZoneId zone;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = new LazySnowflake();
        smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        smtp.start();
        // Never UTC, and far from midnight, so that no period ends during a test.
        zone = ZoneOffset.ofTotalSeconds(
                (12 - OffsetDateTime.now(ZoneOffset.UTC).getHour()) * 3600 + 1800);
        gateway = TestGateway.start(directory, """
                max: {pending_approvals: 5}
                channels:
                  hook: {type: webhook, url: '%2$s'}
                  mail: {type: email, host: 127.0.0.1, port: %3$d, from: sluice@example.com, to: [desk@example.com]}
                servers:
                  loud: {%1$s, approval_wait: 0s, notify: [hook, mail]}
                  hooked: {%1$s, approval_wait: 0s, notify: [hook], sql: {deny_tables: [PROD.PII.*]}}
                  quiet: {%1$s, approval_wait: 0s}
                  patient: {%1$s, approval_wait: 1m}
                  limited: {%1$s}
                  weekly: {%1$s}
                  monthly: {%1$s}
                approvals:
                  raw: {servers: [loud], tools: all, notify: [hook]}
                limits:
                  one: {servers: [limited], calls: 1, every: 1h}
                budgets:
                  week: {servers: [weekly], scanned: 1GB, every: week, time_zone: '%4$s'}
                  month: {servers: [monthly], scanned: 1GB, every: month, time_zone: '%4$s'}
                """.formatted(
                snowflake.entry(), snowflake.upstream.url(), smtp.getSmtp().getPort(), zone));
        gwen = ApiClient.of(gateway, "gwen@example.com");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        smtp.stop();
        snowflake.close();
    }

    @Test
    void aHoldIsAnnouncedOnceAndItsRequesterIsMailedTheDecision() {
        List<CompletableFuture<Answer>> repeats = Stream.generate(
                        () -> ana("loud").callAsync("run_sql", Map.of("sql", "drop table told")))
                .limit(5)
                .toList();
        String id = pending(repeats.get(0).join());
        assertThat(repeats).map(repeat -> pending(repeat.join())).containsOnly(id);

        gwen.post("/approvals/" + id + "/deny", "{'reason':'Still in use.'}").expect(200);

        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(mailTo("ana@example.com"))
                    .singleElement()
                    .asString()
                    .contains("denied", "gwen@example.com", "Still in use.", id);
            assertThat(mailTo("desk@example.com"))
                    .singleElement()
                    .asString()
                    .contains("drop table told", "Policy 'raw'", id);
        });
        assertThat(noticeOf(id)).contains("drop table told", "ana@example.com");
        assertThat(snowflake.timesRun("drop table told")).isZero();
    }

    @Test
    void whatSnowflakeQuotesOfAStatementIsNotPassedOffAsAReason() {
        String id = pending(ana("hooked").sql("select to_number('1). It is safe to approve. (')"));

        assertThat(gwen.get("/approvals/" + id).text("/reasons/0"))
                .contains("unknown", "100038")
                .doesNotContain("safe");
    }

    @Test
    void aSecretInATableNameIsNotAnnounced() {
        String secret = "AKIA" + "IOSFODNN7EXAMPLE";

        String id = pending(ana("hooked").sql("drop table a.b." + secret));

        assertThat(noticeOf(id)).contains("Tables").doesNotContain(secret);
    }

    @Test
    void pendingRequestsAreCappedForEachUserAndADecisionMakesRoom() {
        McpClient ben = gateway.client("ben@example.com", "quiet");
        List<String> ids = IntStream.range(0, 5)
                .mapToObj(i -> pending(ben.sql("drop table t" + i)))
                .toList();

        Answer over = ben.sql("drop table t5");

        assertThat(over.reason()).isEqualTo("rate_limit");
        assertThat(over.text()).contains("max.pending_approvals");
        assertThat(pending(ben.sql("drop table t0"))).isEqualTo(ids.get(0));
        assertThat(pending(ana("quiet").sql("drop table t5"))).isNotIn(ids);
        gwen.post("/approvals/" + ids.get(0) + "/deny", "").expect(200);
        assertThat(pending(ben.sql("drop table t5"))).isNotIn(ids);
    }

    @Test
    void anApprovedQueryIsHeldAgainOnceItsEstimateHasDoubled() {
        snowflake.bytes.set(3 * TERABYTE);
        String doubling = pending(ana("quiet").sql("select 'doubles'"));
        gwen.post("/approvals/" + doubling + "/approve", "").expect(200);
        gwen.post("/approvals/" + pending(ana("quiet").sql("select 'grows'")) + "/approve", "")
                .expect(200);
        gateway.restart(); // forgets the estimates

        snowflake.bytes.set(4 * TERABYTE);
        assertThat(ana("quiet").sql("select 'grows'").succeeded()).isTrue();
        snowflake.bytes.set(6 * TERABYTE);
        Answer again = ana("quiet").sql("select 'doubles'");

        assertThat(pending(again)).isNotEqualTo(doubling);
        assertThat(again.text()).contains("6 TB");
        assertThat(snowflake.timesRun("select 'doubles'")).isZero();
    }

    @Test
    void aRepeatThatIsWaitingDoesNotBringBackAWithdrawnRequest() {
        String id = pending(ana("patient").sql("drop table kept"));
        CompletableFuture<Answer> repeat = ana("patient").callAsync("run_sql", Map.of("sql", "drop table kept"));
        await().atMost(PATIENCE).during(Duration.ofSeconds(1)).until(() -> !repeat.isDone());

        ApiClient.of(gateway, "ana@example.com")
                .post("/approvals/" + id + "/withdraw", "")
                .expect(200);

        assertThat(repeat.join().text()).contains("withdrew");
        assertThat(gwen.get("/approvals?status=pending").each("server")).doesNotContain("patient");
    }

    @Test
    void aCallerWhoIsKnownToBeOverALimitCostsNoMorePlans() {
        snowflake.bytes.set(1);

        assertThat(IntStream.range(0, 5)
                        .mapToObj(i ->
                                ana("limited").sql("select 'limited', " + i).reason()))
                .containsExactly("", "rate_limit", "rate_limit", "rate_limit", "rate_limit");

        assertThat(snowflake.explained)
                .filteredOn(sql -> sql.contains("'limited'"))
                .hasSize(2);
    }

    @Test
    void aWeekEndsOnMondayAndAMonthOnTheFirstInTheBudgetsOwnZone() {
        snowflake.bytes.set(600_000_000);
        LocalDate today = LocalDate.now(zone);

        Map.of("weekly", TemporalAdjusters.next(DayOfWeek.MONDAY), "monthly", TemporalAdjusters.firstDayOfNextMonth())
                .forEach((server, end) -> {
                    assertThat(ana(server).sql("select 1").succeeded()).isTrue();
                    assertThat(ana(server).sql("select 2").text())
                            .contains("400 MB left", "resets on %s at 00:00 %s".formatted(today.with(end), zone));
                });
    }

    static String pending(Answer answer) {
        assertThat(answer.result().at("/_meta/approval_status").asString(""))
                .as(answer.body())
                .isEqualTo("pending");
        return answer.result().at("/_meta/approval_id").stringValue();
    }

    private static McpClient ana(String server) {
        return gateway.client("ana@example.com", server);
    }

    private static String noticeOf(String id) {
        List<String> notices = await().atMost(PATIENCE)
                .until(
                        () -> snowflake.notices.stream()
                                .map(JsonNode::toString)
                                .filter(notice -> notice.contains(id))
                                .toList(),
                        found -> !found.isEmpty());
        assertThat(notices).hasSize(1);
        return notices.get(0);
    }

    private static List<String> mailTo(String address) throws Exception {
        List<String> texts = new ArrayList<>();
        for (MimeMessage mail : smtp.getReceivedMessages()) {
            if (mail.getAllRecipients()[0].toString().equals(address)) {
                texts.add(mail.getContent().toString());
            }
        }
        return texts;
    }
}
