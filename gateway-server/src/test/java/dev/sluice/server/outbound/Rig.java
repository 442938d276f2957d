package dev.sluice.server.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Transport;
import dev.sluice.core.upstream.Transport.Post;
import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.EventLoops;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ServerSocketFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A transport on one event loop, and servers for it. After each test the whole budget must be back. */
final class Rig implements AfterEachCallback {
    static final int LIMIT = 8 << 20;
    static final int BUDGET = 64 << 20;

    final EventLoops loops = new EventLoops(1);
    final ByteBudget budget = new ByteBudget(BUDGET);
    Transport transport = transport(Egress.of(null, Map.of()));
    private final List<RawServer> servers = new ArrayList<>();

    static Post post(String url) {
        return post(url, "hi", LIMIT);
    }

    static Post post(String url, String text, int limit) {
        return new Post(URI.create(url), Map.of(), RawJson.of(text), Duration.ofSeconds(60), limit);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(assertion);
    }

    Transport transport(Egress egress) {
        return new NettyTransport(loops, egress, budget, task -> new Thread(task, "heavy").start());
    }

    RawServer serve(RawServer.Script script) throws IOException {
        return serve(ServerSocketFactory.getDefault(), script);
    }

    RawServer serve(ServerSocketFactory sockets, RawServer.Script script) throws IOException {
        RawServer server = new RawServer(sockets, script);
        servers.add(server);
        return server;
    }

    /** The port of a server of ours that has stopped. */
    int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    Heard call(String url) {
        return call(post(url));
    }

    Heard call(Post post) {
        Heard heard = new Heard();
        transport.post(post, heard);
        return heard;
    }

    /** Calls a server that sends these bytes and closes. */
    Heard hear(String reply) throws IOException {
        return call(serve(peer -> peer.answer(reply)).url());
    }

    /** Waits until the loop has done what it was given so far. */
    void settle() {
        loops.current().submit(() -> {}).syncUninterruptibly();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        try (loops) {
            eventually(
                    () -> assertThat(budget.used()).as("bytes still reserved").isZero());
        } finally {
            for (RawServer server : servers) {
                server.close();
            }
        }
    }
}
