package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever an upstream does, the caller gets a clear result and the call is not sent twice. */
class AtMostOnceTest {
    private static final String JSON = "application/json";
    private static final String UNKNOWN = "outcome_unknown";

    private static FakeUpstream upstream;
    private static FakeUpstream lister;
    private static FakeUpstream stateful;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("tool", "echo");
        lister = Fixtures.upstream("tool");
        stateful = Fixtures.upstream("tool");
        gateway = TestGateway.start(
                directory, """
                max: {upstream_message: 64KiB}
                servers:
                  fake: {%s}
                  lister: {%s}
                  stateful: {%s}
                  down: {url: 'http://127.0.0.1:%d/mcp', new_tools: enabled, access: {users: [%s]}}
                """.formatted(entry(upstream), entry(lister), entry(stateful), Ports.free(), ANA));
        ana = gateway.client(ANA, "fake");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        List.of(upstream, lister, stateful).forEach(FakeUpstream::close);
    }

    static Stream<Arguments> faults() {
        String large = "x".repeat(70_000);
        return Stream.of(
                fault(UNKNOWN, "was lost", request -> {
                    throw new IOException("before any reply");
                }),
                fault(UNKNOWN, "was lost", request -> {
                    request.stream("data: {\"jsonrpc\":\"2.0\",");
                    throw new IOException("in mid-stream");
                }),
                fault(UNKNOWN, "without an answer", request -> request.stream(": nothing\n\n")),
                fault(UNKNOWN, "without an answer", request -> request.reply(202, JSON, "")),
                fault(UNKNOWN, "without an answer", request -> request.result("null")),
                fault(UNKNOWN, "text/html", request -> request.reply(200, "text/html", "<html>Sign in</html>")),
                fault(UNKNOWN, "not valid JSON", request -> request.reply(200, JSON, request.envelope("{"))),
                fault(UNKNOWN, "HTTP 500", request -> request.reply(500, JSON, "{}")),
                fault(UNKNOWN, "HTTP 503", request -> request.reply(503, "text/html", "<html>Down</html>")),
                fault(UNKNOWN, "HTTP 408", request -> request.reply(408, JSON, "")),
                fault("upstream", "refused Sluice's credential", request -> {
                    request.exchange().getResponseHeaders().set("WWW-Authenticate", "Bearer realm=\"upstream\"");
                    request.reply(401, JSON, "{}");
                }),
                fault("upstream", "HTTP 403", request -> request.reply(403, "text/html", large)),
                fault("upstream", "HTTP 404", request -> request.reply(404, JSON, "")),
                fault("upstream", "in 7 seconds", request -> {
                    request.exchange().getResponseHeaders().set("Retry-After", "7");
                    request.reply(429, JSON, "");
                }),
                fault("upstream", "HTTP 307", request -> {
                    request.exchange()
                            .getResponseHeaders()
                            .set("Location", upstream.url().toString());
                    request.reply(307, JSON, "");
                }),
                fault("upstream", "max.upstream_message", request -> request.text(large)),
                fault("upstream", "max.upstream_message", request -> request.stream("data: " + large)));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("faults")
    void aFaultIsAResultThatNamesIt(String reason, String words, FakeUpstream.Script script) {
        upstream.on("tool", script);
        assertThat(ana.call("echo", Map.of()).succeeded()).isTrue();
        int before = upstream.calls().size();

        Answer answer = ana.call("tool", Map.of());

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.header("WWW-Authenticate")).isEmpty();
        assertThat(answer.result().get("isError").booleanValue()).isTrue();
        assertThat(answer.reason()).isEqualTo(reason);
        assertThat(answer.text()).contains(words).doesNotContain("<html>");
        assertThat(answer.text().startsWith("The call may have run")).isEqualTo(reason.equals(UNKNOWN));
        assertThat(upstream.calls()).hasSize(before + 1);
        assertThat(gateway.calls())
                .last()
                .satisfies(row -> assertThat(row.get("outcome").stringValue()).isEqualTo(reason));
    }

    @Test
    void anUpstreamThatIsDownDidNotRunTheCall() {
        McpClient client = gateway.client(ANA, "down");

        assertThat(client.call("tool", Map.of()).text())
                .startsWith("The call did not run.")
                .contains("could not reach 'down'");
        assertThat(client.request("tools/list", Map.of()).error().toString()).contains("could not reach 'down'");
    }

    @Test
    void aCallPastTheTimeLimitEndsAndIsCancelledUpstream(@TempDir Path directory) {
        try (FakeUpstream slow = Fixtures.upstream("tool", "echo");
                TestGateway impatient = TestGateway.start(
                        directory, "max: {call_time: 1s}\nservers: {slow: {%s}}".formatted(entry(slow)))) {
            slow.on("tool", request -> new CountDownLatch(1).await());
            McpClient client = impatient.client(ANA, "slow");
            eventually(
                    () -> assertThat(client.call("echo", Map.of()).succeeded()).isTrue());

            assertThat(client.call("tool", Map.of()).text()).contains("may have run", "1s (max.call_time)");

            eventually(
                    () -> assertThat(slow.received("notifications/cancelled")).isNotEmpty());
            assertThat(Fixtures.callsOf(slow, "tool")).hasSize(1);
        }
    }

    @Test
    void aLostSessionIsRenewedOnceAndNeverRelayed() {
        AtomicInteger sessions = new AtomicInteger();
        stateful.on("initialize", request -> {
            request.exchange().getResponseHeaders().set("Mcp-Session-Id", "s" + sessions.incrementAndGet());
            request.result("{\"protocolVersion\":\"2025-11-25\"}");
        });
        stateful.on("tool", request -> request.reply(404, JSON, ""));

        Answer answer = gateway.client(ANA, "stateful").call("tool", Map.of());

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.reason()).isEqualTo("upstream");
        assertThat(stateful.calls())
                .extracting(call -> call.headers().getFirst("Mcp-Session-Id"))
                .containsExactly("s1", "s2");
    }

    static Stream<Arguments> brokenLists() {
        return Stream.of(
                fault(
                        "upstream",
                        "repeats a page",
                        request -> request.result("{\"tools\":[],\"nextCursor\":\"again\"}")),
                fault(
                        "upstream",
                        "more than 100",
                        request -> request.result("{\"tools\":[],\"nextCursor\":\"%s\"}"
                                .formatted(request.message().get("id")))),
                fault("upstream", "no tools array", request -> request.result("{}")),
                fault("upstream", "HTTP 500", request -> request.reply(500, JSON, "")));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("brokenLists")
    void aToolThatCannotBeListedIsNotCalled(String reason, String words, FakeUpstream.Script script) {
        lister.on("tools/list", script);

        Answer answer = gateway.client(ANA, "lister").call("tool", Map.of());

        assertThat(answer.reason()).isEqualTo(reason);
        assertThat(answer.text()).startsWith("The call did not run.").contains(words);
        assertThat(lister.calls()).isEmpty();
    }

    private static Arguments fault(String reason, String words, FakeUpstream.Script script) {
        return Arguments.of(reason, words, script);
    }
}
