package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.LAST_CHUNK;
import static dev.sluice.server.outbound.RawServer.STREAM;
import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.ok;
import static dev.sluice.server.outbound.RawServer.reply;
import static dev.sluice.server.outbound.Rig.LIMIT;
import static dev.sluice.server.outbound.Rig.eventually;
import static dev.sluice.server.outbound.Rig.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.upstream.Transport.Failure;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n1",
                "HTTP/1.1 204 No Content\r\n\r\n",
                "HTTP/1.1 500 Oops\r\nContent-Length: 0\r\n\r\n",
                STREAM + LAST_CHUNK
            })
    void callsInTurnShareOneConnectionWithinAnOrigin(String reply) throws IOException {
        RawServer server = rig.serve(always(reply));
        RawServer other = rig.serve(always(reply));

        for (String url : List.of(server.url(), other.url(), server.url() + "/2", server.url())) {
            rig.call(url).all();
        }

        assertThat(server.requests).hasSize(3);
        assertThat(server.connections).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 1\r\n\r\n1",
                "HTTP/1.0 200 OK\r\nContent-Length: 1\r\n\r\n1",
                "HTTP/1.1 200 OK\r\nKeep-Alive: max=5, timeout=0\r\nContent-Length: 1\r\n\r\n1",
                "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n1HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n2",
                "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n1HTT"
            })
    void aConnectionInDoubtIsNotReused(String reply) throws IOException {
        RawServer server = rig.serve(always(reply));

        assertThat(rig.call(server.url()).all()).containsExactly("1");
        assertThat(rig.call(server.url()).all()).containsExactly("1");
        assertThat(server.connections).hasSize(2);
    }

    @Test
    void anIdleConnectionIsClosedWhenTheServerSaidItWouldBe() throws IOException {
        RawServer server = rig.serve(always(ok("1", "Keep-Alive: timeout=1")));

        rig.call(server.url()).all();

        eventually(() -> assertThat(server.hangUps).hasValue(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 408 Request Timeout\r\n\r\n"})
    void anIdleConnectionThatTheServerLeftIsNotUsed(String farewell) throws IOException {
        RawServer server = rig.serve(always(ok("1")));
        rig.call(server.url()).all();

        if (farewell.isEmpty()) {
            server.connections.get(0).shutdownOutput();
        } else {
            server.connections.get(0).getOutputStream().write(farewell.getBytes(UTF_8));
        }
        eventually(() -> assertThat(server.hangUps).hasValue(1));

        assertThat(rig.call(server.url()).all()).containsExactly("1");
    }

    @Test
    void aRequestLostWithAReusedConnectionIsNotSentAgain() throws IOException {
        RawServer server = rig.serve(peer -> {
            peer.answer(ok("1"));
            peer.read();
        });
        rig.call(server.url()).all();

        assertThat(rig.call(server.url()).failure()).isEqualTo(new Failure(Failure.Kind.NETWORK, true, Causes.CLOSED));
        assertThat(server.requests).hasSize(2);
        assertThat(server.connections).hasSize(1);
    }

    @Test
    void aReplyBeforeTheRequestHasEndedIsHeardAndEndsTheConnection() throws IOException {
        CountDownLatch done = new CountDownLatch(1);
        RawServer server = rig.serve(peer -> {
            peer.readHead();
            peer.write(reply("413 Too Large", "no"));
            done.await();
        });

        assertThat(rig.call(post(server.url(), "x".repeat(24 << 20), LIMIT)).all())
                .containsExactly("no");
        assertThat(rig.call(server.url()).all()).containsExactly("no");
        assertThat(server.connections).hasSize(2);
        done.countDown();
    }

    @Test
    void fiveHundredSlowCallsRunAtOnceAndEachGetsItsOwnReply() throws IOException {
        CountDownLatch arrived = new CountDownLatch(500);
        RawServer server = rig.serve(peer -> {
            String body = peer.read();
            arrived.countDown();
            arrived.await();
            peer.write(ok(body));
            peer.awaitHangUp();
        });

        List<Heard> calls = IntStream.range(0, 500)
                .mapToObj(n -> rig.call(post(server.url(), "call " + n, LIMIT)))
                .toList();

        for (int n = 0; n < 500; n++) {
            assertThat(calls.get(n).all()).containsExactly("\"call " + n + "\"");
        }
        eventually(() -> assertThat(server.hangUps).hasValue(500 - Pool.MAX_IDLE_PER_ORIGIN));
    }
}
