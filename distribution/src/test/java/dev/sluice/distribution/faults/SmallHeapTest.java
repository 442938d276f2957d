package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would not fit in the heap is refused or passed on, and never ends the process. */
class SmallHeapTest {
    private static final String LARGE = "x".repeat(2 << 20);
    private static FakeUpstream upstream;
    private static Replica replica;
    private static String token;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        upstream = new FakeUpstream("echo", "drop", "slow", "large", "failing");
        replica = new Replica(directory, Replica.chat(upstream));
        token = replica.token(Replica.ANA, Scope.MCP);
        replica.launch("-Xmx128m");
    }

    @AfterAll
    static void stop() {
        replica.close();
        upstream.close();
    }

    @AfterEach
    void theRoomComesBack() {
        eventually(() -> assertThat(
                        post(Wire.call(1, "echo", LARGE), "*/*").body().length())
                .isGreaterThan(LARGE.length()));
        eventually(() -> assertThat(replica.bufferedBytes()).isZero());
    }

    @Test
    void callsWhoseClientsHaveLeftStillTakeRoom() throws IOException {
        CountDownLatch finish = new CountDownLatch(1);
        upstream.on("slow", call -> {
            finish.await();
            call.text("done");
        });
        String refusal = null;
        while (refusal == null) {
            int before = upstream.calls().size();
            try (Wire leaving = new Wire(replica).post(token, Wire.call(1, "slow", LARGE))) {
                eventually(() -> assertThat(upstream.calls().size() > before || leaving.hasReply())
                        .isTrue());
                refusal = upstream.calls().size() > before ? null : leaving.readThrough("}}");
            }
        }
        finish.countDown();

        assertThat(refusal).contains("running calls fill their share", "Nothing ran");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "application/json, text/event-stream"})
    void aBatchsAnswersDoNotPileUp(String accept) {
        int calls = 50;
        upstream.on("large", call -> {
            // One at a time, so that it is the finished answers that add up.
            synchronized (upstream) {
                call.text(LARGE + LARGE);
            }
        });
        String batch = IntStream.range(0, calls)
                .mapToObj(id -> Wire.call(id, "large", ""))
                .collect(Collectors.joining(",", "[", "]"));

        HttpResponse<String> reply = post(batch, accept);

        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(IntStream.range(0, calls)).allMatch(id -> reply.body().contains("\"id\":" + id + ","));
    }

    @Test
    void aHugeErrorIsRelayedWithoutItsData() {
        upstream.on(
                "failing",
                call -> call.reply(200, "application/json", """
                {"jsonrpc":"2.0","id":%s,"error":{"code":7,"message":"Too much.","data":[%s0]}}""".formatted(
                                call.message().get("id"), "{\"a\":1},".repeat(1_000_000))));

        assertThat(post(Wire.call(1, "failing", ""), "application/json").body())
                .endsWith("\"code\":7,\"message\":\"Too much.\"}}");
    }

    @Test
    void strangersWhoFillTheirRoomDoNotHoldUpAKnownSender() throws IOException {
        List<Wire> strangers = new ArrayList<>();
        try (Wire known = new Wire(replica)) {
            // A connection that has carried a large request reads much at once, head and body together.
            known.post(token, Wire.call(1, "echo", LARGE)).readThrough("}}");
            while (strangers.stream().noneMatch(Wire::hasReply)) {
                strangers.add(new Wire(replica).send(Wire.head(null, 0).substring(0, 40) + "x".repeat(60_000)));
            }

            assertThat(known.post(token, Wire.call(2, "echo", LARGE)).readThrough("\r\n"))
                    .startsWith("HTTP/1.1 200");
        } finally {
            for (Wire stranger : strangers) {
                stranger.close();
            }
        }
    }

    private static HttpResponse<String> post(String body, String accept) {
        return Http.send(Http.request(
                                replica.url("/mcp/chat"),
                                "Authorization",
                                "Bearer " + token,
                                "Content-Type",
                                "application/json",
                                "Accept",
                                accept)
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }
}
