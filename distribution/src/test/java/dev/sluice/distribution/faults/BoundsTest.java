package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.server.net.Outages;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Each bound refuses by name, and others are served meanwhile. */
class BoundsTest {
    private static final int CONNECTIONS = 20;
    private static final String LAST_REQUEST = "GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n";
    private static FakeUpstream upstream;
    private static Replica replica;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        upstream = new FakeUpstream("echo", "drop", "large", "reset");
        replica = new Replica(directory, """
                trusted_proxies: [127.0.0.1, 10.0.0.0/8]
                bounds:
                  {connections: %d, header_time: 1s, body_time: 2s, unread_time: 4s, failures_per_minute: 3, registrations_per_minute: 2}
                %s  gone: {url: 'http://127.0.0.1:%d/mcp', new_tools: enabled, access: {users: [%s]}}
                """.formatted(CONNECTIONS, Replica.chat(upstream), Ports.free(), Replica.ANA))
                .start();
        ana = replica.client("chat", replica.token(Replica.ANA, Scope.MCP));
    }

    @AfterAll
    static void stop() {
        replica.close();
        upstream.close();
    }

    @AfterEach
    void othersAreServed() {
        eventually(() -> assertThat(ana.call("echo", Map.of()).succeeded()).isTrue());
    }

    @Test
    void aRequestThatIsNeverFinishedIsRefusedAndAnAnonymousBodyIsNotKept() throws IOException {
        try (Wire head = new Wire(replica).send("POST /mcp/chat HTTP/1.1\r\nHost: loc");
                Wire body = new Wire(replica).send(Wire.head(ana.token(), 100) + "{");
                Wire anonymous = new Wire(replica).send(Wire.head(null, 2 << 20) + "x".repeat(1 << 20));
                Wire stranger = new Wire(replica).send(Wire.head("unknown", 2 << 20) + "x".repeat(1 << 20))) {
            assertThat(replica.bufferedBytes()).isLessThan(1 << 10);
            assertThat(head.readToEnd()).startsWith("HTTP/1.1 408").contains("bounds.header_time");
            assertThat(List.of(body.readToEnd(), anonymous.readToEnd(), stranger.readToEnd()))
                    .allSatisfy(reply ->
                            assertThat(reply).startsWith("HTTP/1.1 408").contains("bounds.body_time"));
        }
    }

    @Test
    void aLargeBodyWaitsForItsNewTokenToBeChecked() {
        String text = "x".repeat(1 << 20);
        McpClient cold = replica.client("chat", replica.token(Replica.ANA, Scope.MCP));
        assertThat(cold.call("echo", Map.of("text", text)).text().contains(text))
                .isTrue();
    }

    @Test
    void aConnectionPastTheLimitIsToldSo() throws IOException {
        List<Wire> open = new ArrayList<>();
        try {
            while (open.size() < CONNECTIONS * 2) {
                open.add(new Wire(replica));
            }
            assertThat(open.get(open.size() - 1).call(ana.token(), "echo").readToEnd())
                    .startsWith("HTTP/1.1 503")
                    .contains("bounds.connections", "Retry-After: 1");
        } finally {
            for (Wire wire : open) {
                wire.close();
            }
        }
        // Connections go to the event loops in turn, and each loop must have seen its own close.
        eventually(() -> {
            for (int i = 0; i < CONNECTIONS; i++) {
                try (Wire wire = new Wire(replica).send(LAST_REQUEST)) {
                    assertThat(wire.readToEnd()).startsWith("HTTP/1.1 200");
                }
            }
        });
    }

    @Test
    void aReplyThatIsNeverReadCountsAsBufferedUntilItsClientIsDropped() throws IOException {
        int size = 16 << 20;
        upstream.on("large", call -> call.text("x".repeat(size)));
        try (Wire deaf = new Wire(replica).call(ana.token(), "large")) {
            deaf.readThrough("xxx");
            eventually(() -> assertThat(replica.bufferedBytes()).isGreaterThan(size / 2));
            assertThat(ana.call("echo", Map.of()).succeeded()).isTrue();

            eventually(() -> assertThat(replica.bufferedBytes()).isZero());
            assertThat(deaf.readToEnd().length()).isLessThan(size);
        }
    }

    @Test
    void aClientThatLingersAfterItsLastReplyCostsOthersNothingUntilItIsDropped() throws IOException {
        try (Wire lingering = new Wire(replica).send(LAST_REQUEST)) {
            assertThat(lingering.readToEnd()).startsWith("HTTP/1.1 200");
            List<Boolean> served = new ArrayList<>();

            eventually(() -> {
                served.add(ana.call("echo", Map.of()).succeeded());
                assertThatIOException().isThrownBy(() -> lingering.send(" "));
            });

            assertThat(served).containsOnly(true);
        }
    }

    @Test
    void anAddressOverItsFailuresShutsOutNobodyElse() {
        String from = "192.0.2.1";
        String api = replica.token(Replica.ANA, Scope.API);
        JsonNode issued = replica.api(api, "POST", "/tokens", "{\"name\":\"brief\"}");
        String onceGood = issued.get("token").stringValue();
        assertThat(call(onceGood, from).status()).isEqualTo(200);
        replica.api(api, "DELETE", "/tokens/" + issued.get("id").stringValue(), "");

        assertThat(IntStream.range(0, 20)
                        .map(i -> call("bad" + i, from).status())
                        .boxed()
                        .toList())
                .startsWith(401, 401, 401, 429)
                .endsWith(429);

        assertThat(call("bad", "198.51.100.1, " + from + ":4711, 10.1.2.3").body())
                .contains("bounds.failures_per_minute");
        assertThat(call("bad", from + ", 192.0.2.2").status())
                .as("another address")
                .isEqualTo(401);
        assertThat(call(replica.token(Replica.ANA, Scope.MCP), from).succeeded())
                .as("a new token")
                .isTrue();
        assertThat(call(onceGood, from).status())
                .as("a client that must renew its token")
                .isEqualTo(401);
        assertThat(Http.get(ana.url(), "X-Forwarded-For", from).statusCode())
                .as("one that has none yet")
                .isEqualTo(401);
    }

    @Test
    void anonymousOAuthRoutesAreLimitedForEachAddress() {
        assertThat(Stream.of("2001:db8::1", "2001:db8::2", "[2001:db8::3]:80", "2001:db8:1::1")
                        .map(from -> post("/oauth/register", from).statusCode()))
                .containsExactly(201, 201, 429, 201);
        assertThat(post("/oauth/register", "2001:db8::1").body()).contains("bounds.registrations_per_minute");
        assertThat(IntStream.range(0, 4)
                        .mapToObj(i -> post("/oauth/token", "192.0.2.9").statusCode() == 429))
                .containsExactly(false, false, false, true);
    }

    @Test
    void anUpstreamThatCutsTheConnectionLeavesTheOutcomeUnknownAndIsNotCalledAgain() {
        upstream.on("reset", call -> {
            throw new IOException("cut");
        });
        assertThat(ana.call("reset", Map.of()).reason()).isEqualTo("outcome_unknown");
        assertThat(upstream.calls())
                .filteredOn(call -> call.tool().equals("reset"))
                .hasSize(1);
    }

    @Test
    void anUnreachableUpstreamIsLoggedOnce() {
        Logger logger = (Logger) LoggerFactory.getLogger(Outages.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        try {
            IntStream.range(0, 5)
                    .forEach(i -> assertThat(replica.client("gone", ana.token())
                                    .call("echo", Map.of())
                                    .succeeded())
                            .isFalse());
        } finally {
            logger.detachAppender(log);
        }
        assertThat(log.list)
                .singleElement()
                .extracting(ILoggingEvent::getFormattedMessage)
                .asString()
                .matches("http://127.0.0.1:[0-9]+ cannot be reached: the connection was refused");
    }

    private static Answer call(String token, String forwardedFor) {
        return replica.client("chat", token)
                .with("X-Forwarded-For", forwardedFor)
                .call("echo", Map.of());
    }

    private static HttpResponse<String> post(String path, String forwardedFor) {
        return Http.send(Http.request(
                                replica.url(path), "X-Forwarded-For", forwardedFor, "Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString("{\"redirect_uris\":[\"http://127.0.0.1/back\"]}")))
                .join();
    }
}
