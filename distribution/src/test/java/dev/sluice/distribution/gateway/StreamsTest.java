package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static dev.sluice.distribution.gateway.Fixtures.open;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Slow calls: progress, keep-alives and cancellation. */
@Timeout(120)
class StreamsTest {
    private static final Map<String, Object> WITH_PROGRESS = Map.of("progressToken", "mine");

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    private final CountDownLatch release = new CountDownLatch(1);

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo", "reporting", "silent", "cancelled", "left", "dropped", "spared");
        gateway = TestGateway.start(directory, "servers: {fake: {%s}}".formatted(entry(upstream)));
        ana = gateway.client(ANA, "fake");
    }

    @AfterEach
    void releaseTheUpstream() {
        release.countDown();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void progressArrivesBeforeTheResultUnderTheClientsToken(boolean modern) {
        try (Stream<String> lines =
                open(held(modern ? ana.modern() : ana, "reporting")).body()) {
            Iterator<String> events =
                    lines.filter(line -> line.startsWith("data:")).iterator();

            assertThat(events.next())
                    .contains("notifications/progress", "\"progressToken\":\"mine\"", "\"progress\":1");
            release.countDown();
            assertThat(events.next()).contains("\"id\":9", "\"done\"");
            assertThat(events.hasNext()).isFalse();
        }
    }

    @Test
    void aSilentCallBecomesAStreamThatIsKeptAlive() {
        upstream.on("silent", request -> {
            release.await();
            request.result("{\n\"content\":\r\n[]}");
        });

        HttpResponse<Stream<String>> reply = open(ana.raw(toolCall("1", "silent", "{}")));

        assertThat(reply.headers().firstValue("Content-Type")).hasValue("text/event-stream");
        assertThat(reply.headers().firstValue("X-Accel-Buffering")).hasValue("no");
        try (Stream<String> body = reply.body()) {
            Iterator<String> lines = body.filter(line -> !line.isEmpty()).iterator();
            assertThat(List.of(lines.next(), lines.next())).allMatch(line -> line.startsWith(":"));
            release.countDown();
            assertThat(lines).toIterable().last().asString().isEqualToIgnoringWhitespace("""
                    data: {"jsonrpc":"2.0","id":1,"result":{"content":[]}}""");
        }
    }

    @Test
    void aLegacyClientCancelsByNotification() {
        McpClient session = ana.initialized("2025-11-25");
        try (Stream<String> lines = open(held(session, "cancelled")).body()) {
            cancel(session);

            assertThat(lines).noneMatch(line -> line.contains("\"result\""));
        }
        wasCancelledUpstream("cancelled");
    }

    @Test
    void aModernClientCancelsByLeaving() {
        open(held(ana.modern(), "left")).body().close();

        wasCancelledUpstream("left");
    }

    @Test
    void aLegacyCallOutlivesItsConnection() {
        open(held(ana, "dropped")).body().close();
        assertThat(ana.call("echo", Map.of()).succeeded()).isTrue();
        release.countDown();

        endsAs("dropped", "ok");
    }

    @Test
    void anotherUserOrSessionCannotCancelACall() {
        try (Stream<String> lines =
                open(held(ana.initialized("2025-11-25"), "spared")).body()) {
            cancel(gateway.client(BEN, "fake"));
            cancel(ana.initialized("2025-11-25"));
            release.countDown();

            assertThat(lines).anyMatch(line -> line.contains("\"done\""));
        }
    }

    /** A call that reports progress at once and then waits to be released. */
    private HttpRequest.Builder held(McpClient client, String tool) {
        upstream.on(tool, request -> {
            request.stream("""
                    data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":1}}

                    """.formatted(request.message().at("/params/_meta/progressToken")));
            release.await();
            request.stream(
                    "data: " + request.envelope("{\"content\":[{\"type\":\"text\",\"text\":\"done\"}]}") + "\n\n");
        });
        return client.build(9, "tools/call", Map.of("name", tool, "_meta", WITH_PROGRESS));
    }

    private static void cancel(McpClient client) {
        assertThat(McpClient.send(client.build(null, "notifications/cancelled", Map.of("requestId", 9)))
                        .join()
                        .status())
                .isEqualTo(202);
    }

    private static void wasCancelledUpstream(String tool) {
        endsAs(tool, "cancelled");
        JsonNode id = Fixtures.callsOf(upstream, tool).get(0).message().get("id");
        eventually(() -> assertThat(upstream.received("notifications/cancelled"))
                .anyMatch(told -> told.message().at("/params/requestId").equals(id)));
    }

    private static void endsAs(String tool, String outcome) {
        eventually(() -> assertThat(Fixtures.rowsOf(gateway, tool))
                .extracting(row -> row.get("outcome").stringValue())
                .containsExactly(outcome));
    }
}
