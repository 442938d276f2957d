package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.LAST_CHUNK;
import static dev.sluice.server.outbound.RawServer.STREAM;
import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.chunk;
import static dev.sluice.server.outbound.RawServer.ok;
import static dev.sluice.server.outbound.Rig.LIMIT;
import static dev.sluice.server.outbound.Rig.eventually;
import static dev.sluice.server.outbound.Rig.post;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Transport.Failure;
import dev.sluice.core.upstream.Transport.Post;
import dev.sluice.core.upstream.Transport.Transfer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
    private static final String HEAVY = "x".repeat(Delivery.HEAVY_BYTES + 1);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPausedTransferHoldsTheServerBack() throws IOException {
        AtomicInteger written = new AtomicInteger();
        RawServer server = rig.serve(peer -> {
            peer.answer(STREAM);
            String event = chunk("data: " + "x".repeat(64 << 10) + "\n\n");
            while (written.incrementAndGet() <= 500) {
                peer.write(event);
            }
            peer.write(LAST_CHUNK);
        });
        Heard heard = new Heard();
        Transfer transfer = start(server, heard, Transfer::pause);

        eventually(() -> assertThat(written).hasPositiveValue());
        AtomicInteger before = new AtomicInteger();
        await().until(() -> before.getAndSet(written.get()) == written.get());
        assertThat(written).hasValueLessThan(500);
        assertThat(heard.messages).isEmpty();

        transfer.resume();
        assertThat(heard.all()).hasSize(500);
    }

    @Test
    void aFinishedStreamThatEndsSoonLeavesItsConnectionForTheNextCall() throws IOException {
        RawServer server = rig.serve(always(STREAM + chunk("data: 1\n\ndata: 2\n\ndata: 3") + LAST_CHUNK));
        Heard heard = stopAtFirstMessage(server, Transfer::finish);

        assertThat(rig.call(server.url()).all()).containsExactly("1", "2", "3");
        assertThat(server.connections).hasSize(1);
        assertThat(heard.messages).containsExactly("1");
        assertThat(heard.ending).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStreamThatGoesOnIsClosedWithoutAnotherWord(boolean abort) throws IOException {
        RawServer server = rig.serve(always(STREAM + chunk("data: 1\n\ndata: 2\n\ndata: 3")));
        Heard heard = stopAtFirstMessage(server, abort ? Transfer::abort : Transfer::finish);

        eventually(() -> assertThat(server.hangUps).hasValue(1));
        assertThat(heard.messages).containsExactly("1");
        assertThat(heard.ending).isNotDone();
    }

    @Test
    void aTransferAbortedWhileConnectingSendsNothing() throws IOException {
        RawServer server = rig.serve(peer -> peer.write(ok(peer.read())));
        start(server, new Heard(), Transfer::abort);
        eventually(() -> assertThat(server.connections).hasSize(1));

        assertThat(rig.call(post(server.url(), "next", LIMIT)).all()).containsExactly("\"next\"");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aTransferThatIsOverCannotTouchTheConnectionsNextCall() throws IOException {
        RawServer server = rig.serve(always(ok("1")));
        Heard first = new Heard();
        Transfer over = rig.transport.post(post(server.url()), first);
        first.all();

        Heard second = new Heard();
        start(server, second, next -> {
            over.pause();
            over.abort();
        });

        assertThat(second.all()).containsExactly("1");
        assertThat(server.connections).hasSize(1);
    }

    @Test
    void aLargeMessageIsDeliveredOffTheLoopAndInItsTurn() throws IOException {
        RawServer server = rig.serve(
                always(STREAM + chunk("data: a\n\n" + ("data: " + HEAVY + "\n\ndata: b\n\n").repeat(2)) + LAST_CHUNK));
        Heard heard = new Heard() {
            @Override
            public void onMessage(byte[] message) {
                boolean onLoop = rig.loops.current().inEventLoop();
                if (!onLoop) {
                    rig.settle();
                }
                messages.add((char) message[0] + (onLoop ? " on" : " off"));
            }
        };

        rig.transport.post(post(server.url()), heard);

        assertThat(heard.all()).containsExactly("a on", "x off", "b on", "x off", "b on");
    }

    @Test
    void aLargeMessageThatNoWorkerTakesIsAnOverload() throws IOException {
        rig.transport = new NettyTransport(rig.loops, Egress.of(null, Map.of()), rig.budget, task -> {
            throw new RejectedExecutionException();
        });

        assertThat(rig.hear(ok(HEAVY)).failure())
                .extracting(Failure::kind, Failure::sent)
                .containsExactly(Failure.Kind.OVERLOADED, true);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReceiverThatThrowsHearsAFailureAndLosesItsConnection(boolean heavy) throws IOException {
        RawServer server =
                rig.serve(always(STREAM + chunk("data: " + (heavy ? HEAVY : "x") + "\n\ndata: 2\n\ndata: 3")));
        Heard heard = new Heard() {
            @Override
            public void onMessage(byte[] message) {
                super.onMessage(message);
                throw new IllegalStateException("expected by the test");
            }
        };

        rig.transport.post(post(server.url()), heard);

        assertThat(heard.failure().sent()).isTrue();
        assertThat(heard.messages).hasSize(1);
        eventually(() -> assertThat(server.hangUps).hasValue(1));
    }

    @Test
    void evenAnImmediateFailureIsNotHeardWithinPost() throws Exception {
        Post bad = new Post(
                URI.create(rig.serve(always("")).url()),
                Map.of("X", "\n"),
                RawJson.TRUE,
                Duration.ofSeconds(60),
                LIMIT);
        Heard heard = new Heard();

        var heardWithin = rig.loops.current().submit(() -> {
            rig.transport.post(bad, heard);
            return heard.ending.isDone();
        });

        assertThat(heardWithin.get()).isFalse();
        assertThat(heard.failure().sent()).isFalse();
    }

    @Test
    void closingTheLoopsFailsOpenCallsAndLaterOnes() throws IOException {
        RawServer server = rig.serve(always(STREAM + chunk("data: 1")));
        Heard open = rig.call(server.url());
        eventually(() -> assertThat(open.head).isNotNull());

        rig.loops.close();

        assertThat(open.failure().sent()).isTrue();
        assertThat(rig.call(server.url()).failure().sent()).isFalse();
    }

    /** Acts on the transfer before the loop can do anything else for it. */
    private Transfer start(RawServer server, Heard heard, Consumer<Transfer> first) {
        Callable<Transfer> start = () -> {
            Transfer transfer = rig.transport.post(post(server.url()), heard);
            first.accept(transfer);
            return transfer;
        };
        return rig.loops.current().submit(start).syncUninterruptibly().getNow();
    }

    private Heard stopAtFirstMessage(RawServer server, Consumer<Transfer> stop) {
        AtomicReference<Transfer> transfer = new AtomicReference<>();
        Heard heard = new Heard() {
            @Override
            public void onMessage(byte[] message) {
                super.onMessage(message);
                stop.accept(transfer.get());
            }
        };
        start(server, heard, transfer::set);
        eventually(() -> assertThat(heard.messages).isNotEmpty());
        rig.settle();
        return heard;
    }
}
