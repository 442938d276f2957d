package dev.sluice.server.outbound;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.server.net.EventLoops;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Opens one event loop's connections: resolves, tries each address in turn, tunnels and shakes hands. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches the promise, and a close cannot fail.
final class Dialer {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final int LEAST_MILLIS_PER_ADDRESS = 2_000;
    /** The system waits two hours, long after a NAT has forgotten the connection of a slow query. */
    private static final int PROBE_AFTER_SECONDS = 60;

    private static final int PROBE_EVERY_SECONDS = 10;

    private final EventLoop loop;
    private final Egress egress;
    private final Names names;
    private final Bootstrap bootstrap;

    Dialer(EventLoops loops, EventLoop loop, Egress egress, Names names) {
        this.loop = loop;
        this.egress = egress;
        this.names = names;
        bootstrap = new Bootstrap()
                .group(loop)
                .channel(loops.socketChannel())
                .disableResolver()
                .option(ChannelOption.ALLOCATOR, loops.allocator())
                .option(ChannelOption.RECVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(4 << 10, 32 << 10, 512 << 10))
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.SO_KEEPALIVE, true)
                // A server that refuses a request half-way breaks the write. Its reply is still worth reading.
                .option(ChannelOption.AUTO_CLOSE, false);
        if (loops.socketChannel() == EpollSocketChannel.class) {
            bootstrap
                    .option(EpollChannelOption.TCP_KEEPIDLE, PROBE_AFTER_SECONDS)
                    .option(EpollChannelOption.TCP_KEEPINTVL, PROBE_EVERY_SECONDS);
        }
    }

    /** Succeeds with a channel on which no byte of a request has been sent, ending in the handler made for it. */
    Future<Connection> dial(Target target, Supplier<Connection> handlers) {
        Promise<Connection> promise = loop.newPromise();
        Future<?> timer = loop.schedule(
                () -> promise.tryFailure(new ConnectTimeoutException()), TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        promise.addListener(done -> timer.cancel(false));
        CompletableFuture<@Nullable SSLContext> tls = target.tls() ? egress.tls() : completedFuture(null);
        HttpProxy proxy = target.proxy();
        names.resolve(proxy == null ? target.host() : proxy.host())
                .thenAcceptBothAsync(
                        tls,
                        (addresses, context) -> new Dial(target, context, addresses, handlers, promise).attempt(0),
                        loop)
                .exceptionally(failure -> {
                    promise.tryFailure(failure);
                    return null;
                });
        return promise;
    }

    private final class Dial {
        private final Target target;
        private final @Nullable SSLContext tls;
        private final List<InetAddress> addresses;
        private final Supplier<Connection> handlers;
        private final Promise<Connection> promise;

        Dial(
                Target target,
                @Nullable SSLContext tls,
                List<InetAddress> addresses,
                Supplier<Connection> handlers,
                Promise<Connection> promise) {
            this.target = target;
            this.tls = tls;
            this.addresses = addresses;
            this.handlers = handlers;
            this.promise = promise;
        }

        void attempt(int index) {
            if (promise.isDone()) {
                return;
            }
            HttpProxy proxy = target.proxy();
            var peer = new InetSocketAddress(addresses.get(index), proxy == null ? target.port() : proxy.port());
            HttpProxyHandler tunnel = proxy != null && tls != null ? tunnel(proxy, peer) : null;
            Connection connection = handlers.get();
            boolean last = index == addresses.size() - 1;
            int share = Math.max(LEAST_MILLIS_PER_ADDRESS, (int) TIMEOUT.toMillis() / addresses.size());
            ChannelFuture connected = bootstrap
                    .clone()
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, last ? 0 : share)
                    .handler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel channel) {
                            if (tunnel != null) {
                                channel.pipeline().addLast(tunnel);
                            }
                            connection.install(channel);
                        }
                    })
                    .connect(tunnel == null ? peer : InetSocketAddress.createUnresolved(target.host(), target.port()));
            promise.addListener(done -> {
                if (!done.isSuccess() && connected.channel().isRegistered()) {
                    connected.channel().close();
                }
            });
            connected.addListener(done -> {
                if (!done.isSuccess() && !last) {
                    attempt(index + 1);
                } else {
                    after(
                            done.isSuccess() && tunnel != null ? tunnel.connectFuture() : done,
                            () -> secure(connected.channel().pipeline(), connection));
                }
            });
        }

        private void secure(ChannelPipeline pipeline, Connection connection) {
            if (tls == null) {
                promise.trySuccess(connection);
                return;
            }
            SSLEngine engine = tls.createSSLEngine(target.host(), target.port());
            engine.setUseClientMode(true);
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            if (Hosts.address(target.host()) == null) {
                parameters.setServerNames(List.of(new SNIHostName(target.host())));
            }
            engine.setSSLParameters(parameters);
            SslHandler handler = new SslHandler(engine);
            // Closing must not wait for a peer that has stopped reading.
            handler.setCloseNotifyFlushTimeoutMillis(1);
            pipeline.addBefore(Connection.DECODER, null, handler);
            after(handler.handshakeFuture(), () -> promise.trySuccess(connection));
        }

        private void after(Future<?> step, Runnable next) {
            step.addListener(done -> {
                try {
                    if (done.isSuccess()) {
                        next.run();
                    } else {
                        promise.tryFailure(done.cause());
                    }
                } catch (RuntimeException e) {
                    promise.tryFailure(e);
                }
            });
        }
    }

    private static HttpProxyHandler tunnel(HttpProxy proxy, InetSocketAddress address) {
        HttpHeaders headers = new DefaultHttpHeaders();
        if (proxy.authorization() != null) {
            headers.set(HttpProxy.AUTHORIZATION, proxy.authorization());
        }
        return new HttpProxyHandler(address, headers);
    }
}
