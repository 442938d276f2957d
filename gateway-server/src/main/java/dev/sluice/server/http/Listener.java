package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.EventLoops;
import dev.sluice.server.net.LateFlush;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One listening socket. */
public final class Listener implements AutoCloseable {
    /** Tokens that list many groups are long. */
    static final int MAX_HEADER_BYTES = 64 << 10;

    private static final int MAX_LINE_BYTES = 16 << 10;

    private final Channel channel;
    private final Clients clients;

    private Listener(Channel channel, Clients clients) {
        this.channel = channel;
        this.clients = clients;
    }

    public static Listener bind(
            InetSocketAddress address,
            @Nullable SslContext tls,
            Site site,
            Bounds bounds,
            TrustedProxies proxies,
            EventLoops loops,
            ByteBudget budget)
            throws IOException {
        Clients clients = new Clients(site, bounds, proxies, budget);
        HttpDecoderConfig decoding = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setMaxChunkSize(Integer.MAX_VALUE);
        ChannelFuture bound = new ServerBootstrap()
                .group(loops.group())
                .channel(loops.serverChannel())
                .childOption(ChannelOption.ALLOCATOR, loops.allocator())
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel connection) {
                        boolean hasRoom = clients.arrive();
                        connection.closeFuture().addListener(closed -> clients.leave());
                        if (!hasRoom && clients.areTooManyToRefuse()) {
                            var unused = connection.close();
                            return;
                        }
                        HeadMeter meter = new HeadMeter(clients.strangersBudget);
                        if (tls != null) {
                            connection.pipeline().addLast(tls.newHandler(connection.alloc()));
                        }
                        connection
                                .pipeline()
                                .addLast(
                                        new LateFlush(),
                                        meter,
                                        new HttpServerCodec(decoding),
                                        new HttpConnection(connection, clients, meter, hasRoom));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "Cannot listen on %s:%d: %s"
                            .formatted(
                                    address.getHostString(),
                                    address.getPort(),
                                    bound.cause().getMessage()),
                    bound.cause());
        }
        return new Listener(bound.channel(), clients);
    }

    public int port() {
        return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    /** Goes on serving, but each reply closes its connection, so that busy clients move elsewhere. */
    public void retire() {
        clients.phase = Clients.Phase.RETIRING;
    }

    /** Stops accepting, ends listening streams and closes each connection once it is silent. */
    public void drain() {
        clients.phase = Clients.Phase.DRAINING;
        close();
    }

    public boolean isDrained() {
        return clients.areNone();
    }

    /** Stops accepting. Open connections last until their event loops close. */
    @Override
    public void close() {
        channel.close().awaitUninterruptibly();
    }
}
