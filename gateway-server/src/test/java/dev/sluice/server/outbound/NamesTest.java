package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.inBackground;
import static dev.sluice.server.outbound.RawServer.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.upstream.Transport.Failure;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NamesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<Integer> loopbackAddresses = new CopyOnWriteArrayList<>();
    private DatagramSocket nameServer;

    @BeforeEach
    void useOurOwnNameServer() throws IOException {
        nameServer = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (true) {
                answerQuery();
            }
        });
        var only = new SingletonDnsServerAddressStreamProvider((InetSocketAddress) nameServer.getLocalSocketAddress());
        rig.transport = new NettyTransport(
                rig.loops,
                Egress.of(null, Map.of()),
                rig.budget,
                Runnable::run,
                dns -> dns.nameServerProvider(only)
                        .searchDomains(List.of())
                        .optResourceEnabled(false)
                        .resolvedAddressTypes(ResolvedAddressTypes.IPV4_ONLY));
    }

    @AfterEach
    void stop() {
        nameServer.close();
    }

    @Test
    void theNextAddressIsTriedWhenOneRefuses() throws IOException {
        loopbackAddresses.addAll(List.of(2, 1));
        RawServer server = rig.serve(always(ok("1")));

        assertThat(rig.call("http://upstream.test:" + server.port()).all()).containsExactly("1");
        assertThat(server.requests.get(0)).startsWith("POST / HTTP/1.1\r\nHost: upstream.test:" + server.port());
    }

    @Test
    void localhostNeedsNoNameServer() throws IOException {
        assertThat(rig.call("http://LocalHost:" + rig.serve(always(ok("1"))).port())
                        .all())
                .containsExactly("1");
    }

    @Test
    void anUnknownHostIsNamed() {
        assertThat(rig.call("http://upstream.test/").failure())
                .isEqualTo(new Failure(Failure.Kind.NETWORK, false, "the host is unknown (its name did not resolve)"));
    }

    /** With an A record of 127.0.0.n for each number, or else with "no such name" (RFC 1035, 4.1). */
    private void answerQuery() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[512], 512);
        nameServer.receive(packet);
        ByteBuffer reply = ByteBuffer.wrap(packet.getData())
                .putShort(2, (short) (loopbackAddresses.isEmpty() ? 0x8183 : 0x8180))
                .putShort(6, (short) loopbackAddresses.size())
                .position(packet.getLength());
        for (int last : loopbackAddresses) {
            reply.put(HexFormat.of().parseHex("c00c000100010000003c00047f0000")).put((byte) last);
        }
        nameServer.send(new DatagramPacket(packet.getData(), reply.position(), packet.getSocketAddress()));
    }
}
