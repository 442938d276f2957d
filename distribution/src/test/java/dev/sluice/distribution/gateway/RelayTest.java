package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One call in is one call out, and its reply comes back unchanged to whoever asked. */
class RelayTest {
    private static final String ODD_VALUES = """
            {"n":12345678901234567890123456789012345678, "d":0.10000000000000000000000000000000000010,"e":1E+400,"s":"\\u00e9é😀\\/"}""";

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo", "reversed", "slow", "odd", "large", "asking");
        gateway = TestGateway.start(directory, "servers: {fake: {%s}}".formatted(entry(upstream)));
        ana = gateway.client(ANA, "fake");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void aWarmCallNeedsNoHandshakeAndNoListing() {
        ana.call("echo", Map.of());
        int handshakes = upstream.received("initialize").size();
        int listings = upstream.received("tools/list").size();
        int calls = upstream.calls().size();

        for (McpClient client :
                List.of(ana, ana.modern(), ana.initialized("2025-06-18"), gateway.client(ANA, "fake"))) {
            assertThat(client.call("echo", Map.of("a", 1)).text()).isEqualTo("{\"a\":1}");
        }

        assertThat(upstream.calls()).hasSize(calls + 4);
        assertThat(upstream.received("initialize")).hasSize(handshakes);
        assertThat(upstream.received("tools/list")).hasSize(listings);
    }

    @Test
    void fiftyCallsWithOneIdAnsweredInReverseEachGetTheirOwnReply() {
        List<CountDownLatch> turns =
                Stream.generate(() -> new CountDownLatch(1)).limit(50).toList();
        upstream.on("reversed", request -> {
            turns.get(request.arguments().get("n").intValue()).await();
            request.text(request.arguments().get("n").toString());
        });
        McpClient session = ana.initialized("2025-11-25");
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 50)
                .mapToObj(n -> McpClient.send(session.raw(toolCall("7", "reversed", "{\"n\":" + n + "}"))))
                .toList();
        eventually(() -> assertThat(Fixtures.callsOf(upstream, "reversed")).hasSize(50));

        for (int n = 49; n >= 0; n--) {
            turns.get(n).countDown();
            assertThat(answers.get(n).join().text()).isEqualTo(Integer.toString(n));
            assertThat(answers.get(n).join().messages().get(0).get("id")).hasToString("7");
        }
        assertThat(Fixtures.callsOf(upstream, "reversed"))
                .extracting(call -> call.message().get("id"))
                .doesNotHaveDuplicates();
    }

    @Test
    void hundredsOfSlowCallsRunAtOnceAndHoldUpNoOther() {
        CountDownLatch release = new CountDownLatch(1);
        upstream.on("slow", request -> {
            release.await();
            request.text("done");
        });
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 300)
                .mapToObj(n -> ana.callAsync("slow", Map.of("n", n)))
                .toList();

        eventually(() -> assertThat(Fixtures.callsOf(upstream, "slow")).hasSize(300));
        assertThat(ana.call("echo", Map.of()).succeeded()).isTrue();
        release.countDown();

        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.join().text()).isEqualTo("done"));
    }

    @Test
    void longNumbersEscapesAndUnknownFieldsPassUnchanged() {
        upstream.on(
                "odd",
                request ->
                        request.result("{\"content\":[],\"future\":%s,\"_meta\":{\"x\":%1$s}}".formatted(ODD_VALUES)));

        Answer legacy = ana.post("""
                {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"odd","arguments":%s,"future":%1$s,"_meta":{"traceparent":"00-1"}}}""".formatted(ODD_VALUES));

        assertThat(Fixtures.callsOf(upstream, "odd").get(0).body())
                .contains("\"arguments\":" + ODD_VALUES, "\"future\":" + ODD_VALUES, "\"traceparent\":\"00-1\"");
        for (Answer answer : List.of(legacy, ana.modern().call("odd", Map.of()))) {
            assertThat(answer.body()).contains("\"future\":" + ODD_VALUES, "\"x\":" + ODD_VALUES);
        }
        assertThat(Fixtures.callsOf(upstream, "odd").get(1).body()).doesNotContain("io.modelcontextprotocol/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-5", "\"7\"", "\"\"", "\"é\\n\"", "12345678901234567890123456789012345678"})
    void anIdComesBackAsItWasWritten(String id) {
        assertThat(ana.post(toolCall(id, "echo", "{}")).body()).contains("\"id\":" + id + ",");
    }

    @Test
    void megabytesPassBothWays() {
        String text = "é😀\"x".repeat(200_000);
        upstream.on(
                "large", request -> request.text(request.arguments().get("text").stringValue()));

        assertThat(ana.call("large", Map.of("text", text)).text().equals(text)).isTrue();
    }

    @Test
    void theUpstreamsOwnRequestsAndStrayRepliesDoNotReachTheClient() {
        upstream.on("asking", request -> {
            request.stream("""
                    id: 1
                    data:

                    data: {"jsonrpc":"2.0","id":"q","method":"sampling/createMessage","params":{}}

                    data: {"jsonrpc":"2.0","id":"other","result":{"content":[]}}

                    """);
            request.stream("data: " + request.envelope("{\r\ndata: \"mine\":true}") + "\r\n\r\n");
        });

        assertThat(ana.call("asking", Map.of()).messages())
                .singleElement()
                .satisfies(reply -> assertThat(reply.get("result")).hasToString("{\"mine\":true}"));
        eventually(() -> assertThat(upstream.received(""))
                .anySatisfy(reply -> assertThat(reply.body()).contains("\"q\"", "-32601")));
    }
}
