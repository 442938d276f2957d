package dev.sluice.server.notify;

import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.serverError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.client.WireMock;
import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.notice.Notice;
import dev.sluice.server.outbound.Egress;
import dev.sluice.store.notice.SqlDeliveryStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxTest extends HookFixture {
    private static final String SLACK = "'type':'slack'";

    @Test
    void whatWasPostedWaitsSealedAndIsSentOnceByOneOfTheNextProcesses() {
        configure("once", SLACK, ok());
        for (int i = 0; i < 20; i++) {
            notifier.post(request("r" + i % 10, "drop table payroll"), List.of("once", "unknown"));
            notifier.post(notice(Notice.Kind.APPROVAL_CLOSED, "r" + i, ""), List.of("once"));
        }
        assertThat(stored()).hasSize(10).noneMatch(row -> new String(row, ISO_8859_1).contains("payroll"));

        notifier(Egress.of(null, Map.of()), Duration.ofHours(1)).start();
        notifier(Egress.of(null, Map.of()), Duration.ofHours(1)).start();
        awaitEmpty("once");
        assertThat(received("once")).hasSize(10);
        assertThat(stored()).isEmpty();
    }

    @Test
    void aFailingChannelIsRetriedUnderOneIdUntilItRecoversAndIsReportedOnce() {
        configure("flaky", "'type':'webhook'", serverError().withBody("No handler for " + path("flaky")));
        post("flaky");
        until(() -> received("flaky").size() >= 3);
        assertThat(status("flaky").pending()).isEqualTo(1);
        assertThat(status("flaky").lastError()).isEqualTo("the service answered HTTP 500");

        answer("flaky", ok());
        until(() -> status("flaky").lastError() == null);
        assertThat(received("flaky").stream()
                        .map(request -> request.getHeader("webhook-id"))
                        .distinct())
                .hasSize(1);
        assertThat(log)
                .singleElement()
                .asString()
                .contains("'flaky' is failing")
                .doesNotContain(URL_SECRET);
    }

    @Test
    void retryAfterHoldsTheChannelBack() {
        configure("busy", SLACK, WireMock.status(429).withHeader("Retry-After", "1800"));
        post("busy");
        until(() -> !log.isEmpty());
        notifier.post(request("later", ""), List.of("busy"));

        assertThat(new SqlDeliveryStore(store.database()).waits().get("busy")).isGreaterThan(Duration.ofMinutes(20));
        assertThat(received("busy")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "30|30",
                "Thu, 01 Jan 1970 00:02:00 GMT|120",
                "Wed, 31 Dec 1969 00:00:00 GMT|0",
                "99999999999|3600",
                "-1|0",
                "soon|0"
            })
    void retryAfterIsSecondsOrADateAndAtMostAnHour(String header, long seconds) {
        assertThat(Hook.retryAfter(header, Instant.EPOCH)).hasSeconds(seconds);
    }

    @Test
    void backoffDoublesUpToItsLongest() {
        assertThat(Backoff.USUAL.after(1)).isBetween(Duration.ofMillis(500), Duration.ofSeconds(1));
        assertThat(Backoff.USUAL.after(5)).isBetween(Duration.ofSeconds(8), Duration.ofSeconds(16));
        assertThat(Backoff.USUAL.after(500)).isBetween(Duration.ofSeconds(150), Duration.ofMinutes(5));
    }

    @Test
    void aRefusalIsLoggedOnceAndNotRetried() {
        configure("gone", SLACK, WireMock.status(410).withBody("channel_is_archived"));
        post("gone");
        until(() -> !log.isEmpty());

        assertThat(status("gone").pending()).isZero();
        assertThat(log).singleElement().asString().contains("'gone' was refused", "HTTP 410 (channel_is_archived)");
    }

    @Test
    void aMessagePastItsTimeIsGivenUp() {
        configure("dead", SLACK, serverError());
        notifier = notifier(Egress.of(null, Map.of()), Duration.ZERO);
        post("dead");
        until(() -> !log.isEmpty());

        assertThat(status("dead").pending()).isZero();
        assertThat(log).singleElement().asString().contains("Gave up", "'dead'", "HTTP 500");
    }

    @Test
    void aChannelThatHangsHoldsUpNoOther() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            answer("quick", ok());
            configure("{'slow':{%s,'url':'http://127.0.0.1:%d/'},%s}"
                    .formatted(SLACK, silent.getLocalPort(), entry("quick", SLACK)));
            silent.setSoTimeout(30_000);
            post("slow");
            try (Socket unused = silent.accept()) {
                notifier.post(request("r", ""), List.of("quick"));
                awaitEmpty("quick");
                assertThat(status("slow")).isEqualTo(new ChannelChecks.Status(1, null, null));
            }
        }
        configure("slow", SLACK, ok());
        awaitEmpty("slow");
    }

    @Test
    void aTestIsSentAtOnceAndNamesTheCauseOfAFailure() {
        configure("tried", SLACK, ok());
        assertThat(notifier.sendTest("tried")).contains(new ChannelChecks.TestResult(true, null));
        assertThat(received("tried")).hasSize(1);

        answer("tried", WireMock.status(403).withBody(URL_SECRET));
        assertThat(notifier.sendTest("tried"))
                .contains(new ChannelChecks.TestResult(false, "the service answered HTTP 403"));
        assertThat(notifier.sendTest("unknown")).isEmpty();
    }

    private void post(String channel) {
        notifier.start();
        notifier.post(request("r", "select 1"), List.of(channel));
    }

    private List<byte[]> stored() {
        return store.database()
                .run(handle -> handle.select(
                                "SELECT sealed FROM deliveries WHERE channel = 'once' AND sealed IS NOT NULL")
                        .mapTo(byte[].class)
                        .list());
    }
}
