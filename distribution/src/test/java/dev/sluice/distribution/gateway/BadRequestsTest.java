package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request that cannot be checked gets a clear error, and nothing goes upstream. */
class BadRequestsTest {
    private static final String GOOD = toolCall("1", "echo", "{}");

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo", "allowed");
        gateway = TestGateway.start(directory, "servers: {fake: {%s}}".formatted(entry(upstream)));
        ana = gateway.client(ANA, "fake");
    }

    @AfterEach
    void nothingWentUpstream() {
        assertThat(Fixtures.callsOf(upstream, "echo")).isEmpty();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    static Stream<Arguments> bodies() {
        return Stream.of(
                Arguments.of(-32700, "empty", ""),
                Arguments.of(-32700, "end-of-input", GOOD.substring(0, GOOD.length() - 1)),
                Arguments.of(-32700, "more follows", GOOD + GOOD),
                Arguments.of(-32700, "not valid JSON", toolCall("1", "echo", "{\"a\":NaN}")),
                Arguments.of(-32700, "not valid JSON", toolCall("1", "echo", "{\"a\":\"\\x\"}")),
                Arguments.of(-32700, "Duplicate", GOOD.replace("\"name\"", "\"name\":\"allowed\",\"n\\u0061me\"")),
                Arguments.of(-32700, "Duplicate", toolCall("1", "echo", "{\"a\":[{\"b\":{\"sql\":1,\"sql\":2}}]}")),
                Arguments.of(-32700, "128 (max.json_depth)", toolCall("1", "echo", "{\"a\":" + "[".repeat(100_000))),
                Arguments.of(-32700, "too long", toolCall("1", "echo", "{\"a\":" + "9".repeat(100_000) + "}")),
                Arguments.of(-32600, "must be an object", "\"text\""),
                Arguments.of(-32600, "2.0", GOOD.replace("2.0", "1.0")),
                Arguments.of(-32600, "string or an integer", toolCall("null", "echo", "{}")),
                Arguments.of(-32600, "string or an integer", toolCall("1.5", "echo", "{}")),
                Arguments.of(-32600, "needs an id", GOOD.replace("\"id\":1,", "")),
                Arguments.of(-32600, "from 1 to 50", "[]"),
                Arguments.of(
                        -32600, "from 1 to 50", Collections.nCopies(51, GOOD).toString()),
                Arguments.of(-32600, "4 MiB (max.request_body)", toolCall("1", "echo", "{}" + " ".repeat(4 << 20))),
                Arguments.of(-32602, "params.name", GOOD.replace("\"echo\"", "[\"echo\"]")),
                Arguments.of(-32602, "params.arguments", toolCall("1", "echo", "\"{}\"")),
                Arguments.of(-32602, "letter case", GOOD.replace("\"name\"", "\"Name\":\"other\",\"name\"")));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("bodies")
    void aBadBodyIsToldWhy(int code, String words, String body) {
        Answer answer = ana.post(body);

        assertThat(answer.errorCode()).isEqualTo(code);
        assertThat(answer.error().get("message").stringValue()).contains(words).hasSizeLessThan(300);
    }

    @ParameterizedTest
    @CsvSource({
        "Content-Type,text/plain,415",
        "Content-Type,application/x-www-form-urlencoded,415",
        "Content-Encoding,gzip,415",
        "Accept,text/html,406",
        "Origin,https://other.example,403",
        "Origin,null,403",
        "Origin,http://localhost:1,403"
    })
    void aBadHeaderIsNamed(String header, String value, int status) {
        Answer answer = ana.with(header, value).post(GOOD);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.error().get("message").stringValue()).contains(header);
    }

    @Test
    void onlyUtf8IsRead() {
        byte[] overlong = toolCall("1", "echo", "{\"a\":\"\u00c0\u00a7\"}").getBytes(ISO_8859_1);
        for (byte[] body : List.of(overlong, GOOD.getBytes(java.nio.charset.StandardCharsets.UTF_16LE))) {
            assertThat(McpClient.send(ana.raw("").POST(HttpRequest.BodyPublishers.ofByteArray(body)))
                            .join()
                            .errorCode())
                    .isEqualTo(-32700);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PUT", "DELETE"})
    void otherHttpMethodsAreNotAllowed(String method) {
        assertThat(McpClient.send(ana.raw("").method(method, HttpRequest.BodyPublishers.ofString(GOOD)))
                        .join()
                        .status())
                .isEqualTo(405);
    }

    @ParameterizedTest
    @CsvSource({
        "Content-Type,Application/JSON; charset=UTF-8",
        "Accept,application/json",
        "Accept,text/event-stream",
        "Accept,*/*"
    })
    void whatRealClientsVaryIsAccepted(String header, String value) {
        assertThat(ana.with(header, value)
                        .post("\r\n " + toolCall("1", "allowed", "{\r\n}") + "\r\n")
                        .text())
                .isEqualTo("{}");
    }

    @Test
    void theGatewaysOwnOriginIsAccepted() {
        assertThat(ana.with("Origin", gateway.url("").toString())
                        .call("allowed", Map.of())
                        .succeeded())
                .isTrue();
    }

    @Test
    void halfASurrogatePairBesideASecretIsStillLoggedAndSent() {
        assertThat(ana.post(toolCall("1", "allowed", "{\"password\":\"x\",\"text\":\"\\ud83d cut \\ud83d\"}"))
                        .result()
                        .has("content"))
                .isTrue();
    }
}
