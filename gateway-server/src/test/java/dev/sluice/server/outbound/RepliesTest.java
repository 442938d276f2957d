package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.LAST_CHUNK;
import static dev.sluice.server.outbound.RawServer.STREAM;
import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.chunk;
import static dev.sluice.server.outbound.RawServer.ok;
import static dev.sluice.server.outbound.RawServer.reply;
import static dev.sluice.server.outbound.Rig.BUDGET;
import static dev.sluice.server.outbound.Rig.LIMIT;
import static dev.sluice.server.outbound.Rig.eventually;
import static dev.sluice.server.outbound.Rig.post;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Transport.Failure;
import dev.sluice.core.upstream.Transport.Failure.Kind;
import dev.sluice.core.upstream.Transport.Post;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theRequestCarriesItsHeadersAndBodyAndNothingElse() throws IOException {
        RawServer server = rig.serve(always(ok("{}", "Mcp-Session-Id: s1")));

        Heard heard = rig.call(withHeader(server.url() + "/é?a=b%20c#part", "Authorization", "Bearer t"));

        assertThat(heard.all()).containsExactly("{}");
        assertThat(heard.head.header().apply("mcp-session-id")).isEqualTo("s1");
        assertThat(server.requests.get(0).lines())
                .containsExactly(
                        "POST /mcp/%C3%A9?a=b%20c HTTP/1.1",
                        "Host: 127.0.0.1:" + server.port(),
                        "User-Agent: " + Target.USER_AGENT,
                        "Accept-Encoding: identity",
                        "Content-Type: application/json",
                        "Accept: application/json, text/event-stream",
                        "Authorization: Bearer t",
                        "Content-Length: 2",
                        "",
                        "{}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X=secret\r\nY: 1",
                "X=secret\n",
                "X=secret\u010a",
                "X: 1\r\nY=secret",
                "=secret",
                "content-length=0",
                "Host=secret"
            })
    void aHeaderThatCouldChangeTheRequestIsNeverSent(String header) throws IOException {
        RawServer server = rig.serve(always(ok("{}")));
        String[] parts = header.split("=", 2);

        Failure failure = rig.call(withHeader(server.url(), parts[0], parts[1])).failure();

        assertThat(failure.sent()).isFalse();
        assertThat(failure.detail()).contains("header").doesNotContain("secret");
        assertThat(server.connections).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ntrue",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nt\r\n3\r\nrue\r\n0\r\nTrailer: 1\r\n\r\n",
                "HTTP/1.0 200 OK\r\n\r\ntrue",
                "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: x\r\n\r\nHTTP/1.1 200 OK\r\n\r\ntrue",
                "HTTP/1.1 200 OK\r\nContent-Type: Text/Event-Stream ; charset=utf-8\r\n\r\ndata: true",
                "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: 12\r\n\r\ndata: true\n\n",
                "HTTP/1.1 200 OK\r\nContent-Type: text/event-streamer\r\n\r\ntrue",
                STREAM + "7\r\ndata: t\r\n5\r\nrue\n\n\r\n" + LAST_CHUNK
            })
    void everyFramingGivesTheSameMessage(String reply) throws IOException {
        Heard heard = rig.hear(reply);

        assertThat(heard.all()).containsExactly("true");
        assertThat(heard.head.status()).isEqualTo(200);
    }

    @Test
    void anEmptyBodyIsNoMessageAndAnErrorIsNeverAStream() throws IOException {
        assertThat(rig.hear(reply("202 Accepted", "")).all()).isEmpty();
        assertThat(rig.hear("HTTP/1.1 204 No Content\r\n\r\n").all()).isEmpty();
        assertThat(rig.hear(reply("500 Oops", "data: x", "Content-Type: text/event-stream"))
                        .all())
                .containsExactly("data: x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "HTTP/1.1 200 OK\r\nContent-",
                "HTTP/1.1 100 Continue\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{}",
                STREAM,
                STREAM + "9\r\ndata: x"
            })
    void aReplyThatIsCutShortFails(String reply) throws IOException {
        Heard heard = rig.hear(reply);

        assertThat(heard.failure()).isEqualTo(new Failure(Kind.NETWORK, true, Causes.CLOSED));
        assertThat(heard.messages).isEmpty();
    }

    @Test
    void aStreamThatIsCutKeepsOnlyItsWholeEvents() throws IOException {
        Heard heard = rig.hear(STREAM + chunk("data: 1\n\ndata: 2"));

        assertThat(heard.failure().sent()).isTrue();
        assertThat(heard.messages).containsExactly("1");
    }

    @Test
    void aResetDoesNotEndABodyThatRunsUntilClose() throws IOException {
        RawServer server = rig.serve(peer -> {
            peer.answer("HTTP/1.1 200 OK\r\n\r\n123");
            eventually(() -> assertThat(rig.budget.used()).isEqualTo(3));
            peer.socket.setSoLinger(true, 0);
        });

        assertThat(rig.call(server.url()).failure()).isEqualTo(new Failure(Kind.NETWORK, true, Causes.CLOSED));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SSH-2.0-OpenSSH_9\r\n",
                "<html>secret</html>\n",
                "HTTP/1.1 101 Switching\r\nUpgrade: x\r\n\r\n",
                STREAM + "zz\r\n"
            })
    void whatIsNotHttpIsNamed(String reply) throws IOException {
        assertThat(rig.hear(reply).failure()).isEqualTo(new Failure(Kind.NETWORK, true, Causes.NOT_HTTP));
    }

    @Test
    void aCompressedReplyIsNamed() throws IOException {
        assertThat(rig.hear(ok("x", "Content-Encoding: gzip")).failure().detail())
                .contains("compressed");
    }

    @Test
    void aSilentServerTimesOutAndIsHungUpOn() throws IOException {
        RawServer server = rig.serve(peer -> {
            peer.answer(ok("{}"));
            peer.awaitHangUp();
        });
        rig.call(server.url()).all();

        Heard heard =
                rig.call(new Post(URI.create(server.url()), Map.of(), RawJson.TRUE, Duration.ofMillis(50), LIMIT));

        assertThat(heard.failure()).isEqualTo(new Failure(Kind.TIMEOUT, true, "no complete reply came within 50ms"));
        eventually(() -> assertThat(server.hangUps).hasValue(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n",
                "HTTP/1.1 200 OK\r\n\r\n12345",
                STREAM + "b\r\ndata: 12345\r\n"
            })
    void aMessageOverTheLimitFailsBeforeItEnds(String reply) throws IOException {
        RawServer server = rig.serve(always(reply));

        assertThat(rig.call(post(server.url(), "hi", 4)).failure())
                .isEqualTo(new Failure(Kind.TOO_LARGE, true, "the reply was larger than 4 B"));
    }

    @Test
    void aFullBudgetSaysWhetherTheRequestLeft() throws IOException {
        RawServer server = rig.serve(always(ok("x".repeat(2000))));
        assertThat(rig.budget.tryReserve(BUDGET - 1000)).isTrue();

        assertThat(rig.call(post(server.url(), "x".repeat(2000), LIMIT)).failure())
                .isEqualTo(new Failure(Kind.OVERLOADED, false, Causes.NO_ROOM));
        assertThat(rig.call(server.url()).failure()).isEqualTo(new Failure(Kind.OVERLOADED, true, Causes.NO_ROOM));
        assertThat(server.requests).hasSize(1);
        rig.budget.release(BUDGET - 1000);
    }

    private static Post withHeader(String url, String name, String value) {
        return new Post(URI.create(url), Map.of(name, value), RawJson.EMPTY_OBJECT, Duration.ofSeconds(60), LIMIT);
    }
}
