package dev.sluice.benchmarks;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sockets on 127.0.0.1. The load and the upstream share one thread, as they share one core. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private static final int MAX_BODY_BYTES = 64 << 20;
    private static final EventLoopGroup LOOP =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("load", true), NioIoHandler.newFactory());

    private Loopback() {}

    static URI url(int port, String path) {
        return URI.create("http://" + HOST + ":" + port + path);
    }

    static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    /** Returns the port. */
    static int listen(@Nullable SslContext tls, ChannelHandler handler) {
        Channel listener = new ServerBootstrap()
                .group(LOOP)
                .channel(NioServerSocketChannel.class)
                .childHandler(pipeline(tls, HttpServerCodec::new, handler))
                .bind(HOST, 0)
                .syncUninterruptibly()
                .channel();
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    static Channel connect(int port, ChannelHandler handler) {
        return new Bootstrap()
                .group(LOOP)
                .channel(NioSocketChannel.class)
                .handler(pipeline(
                        null,
                        () -> new HttpResponseDecoder(new HttpDecoderConfig().setMaxChunkSize(MAX_BODY_BYTES)),
                        handler))
                .connect(HOST, port)
                .syncUninterruptibly()
                .channel();
    }

    private static ChannelHandler pipeline(
            @Nullable SslContext tls, Supplier<ChannelHandler> codec, ChannelHandler handler) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                if (tls != null) {
                    channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                }
                channel.pipeline().addLast(codec.get(), new HttpObjectAggregator(MAX_BODY_BYTES), handler);
            }
        };
    }
}
