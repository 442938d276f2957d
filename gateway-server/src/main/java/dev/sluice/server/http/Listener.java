package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.EventLoops;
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

    private Listener(Channel channel) {
        this.channel = channel;
    }

    public static Listener bind(
            InetSocketAddress address, @Nullable SslContext tls, Site site, EventLoops loops, ByteBudget budget)
            throws IOException {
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
                        if (tls != null) {
                            connection.pipeline().addLast(tls.newHandler(connection.alloc()));
                        }
                        connection
                                .pipeline()
                                .addLast(new HttpServerCodec(decoding), new HttpConnection(connection, site, budget));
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
        return new Listener(bound.channel());
    }

    public int port() {
        return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    /** Stops accepting. Open connections last until their event loops close. */
    @Override
    public void close() {
        channel.close().awaitUninterruptibly();
    }
}
