package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One run of calls against one proxy. It ends when its time is up, or at the first reply that is wrong. */
final class Load {
    /** No number, and so no statement, is used twice. */
    private static final AtomicLong NUMBERS = new AtomicLong(1_000_000_000);

    private static final Duration GRACE = Duration.ofSeconds(60);

    /** With no interval, each connection calls again as soon as it has its reply. */
    record Shape(int connections, Duration interval) {
        static final Shape BUSY = new Shape(64, Duration.ZERO);
        static final Shape SINGLE = new Shape(1, Duration.ZERO);
        static final Shape PACED = new Shape(8, Duration.ofSeconds(1).dividedBy(350));
    }

    private final Proxy proxy;
    private final Clients clients;
    private final Question question;
    private final String answer;
    private final Shape shape;
    private final LongStream.Builder latencies = LongStream.builder();
    private long nextDue;
    private long end;

    Load(Proxy proxy, Clients clients, Question question, String answer, Shape shape) {
        this.proxy = proxy;
        this.clients = clients;
        this.question = question;
        this.answer = answer;
        this.shape = shape;
    }

    Sample run(Duration length) throws Exception {
        Map<Caller, Channel> callers = Stream.generate(Caller::new)
                .limit(shape.connections())
                .collect(Collectors.toMap(
                        caller -> caller,
                        caller -> Loopback.connect(proxy.endpoint().getPort(), caller)));
        try {
            Duration cpuBefore = proxy.cpu();
            long began = System.nanoTime();
            nextDue = began;
            end = began + length.toNanos();
            callers.forEach((caller, channel) -> channel.eventLoop().execute(() -> caller.next(channel)));
            for (Caller caller : callers.keySet()) {
                caller.done.get(length.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS);
            }
            Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
            return new Sample(
                    proxy.cpu().minus(cpuBefore),
                    elapsed,
                    latencies.build().sorted().toArray());
        } finally {
            callers.values().forEach(channel -> channel.close().syncUninterruptibly());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the channel.
    private final class Caller extends SimpleChannelInboundHandler<FullHttpResponse> {
        private final CompletableFuture<Boolean> done = new CompletableFuture<>();
        private long number;
        private long since;

        void next(Channel channel) {
            long now = System.nanoTime();
            long due = shape.interval().isZero() ? now : nextDue;
            nextDue += shape.interval().toNanos();
            if (now - end >= 0 || due - end >= 0) {
                done.complete(true);
            } else if (due - now > 0) {
                channel.eventLoop().schedule(() -> send(channel, System.nanoTime()), due - now, TimeUnit.NANOSECONDS);
            } else {
                // A call that had to wait for a connection is timed from when it was due.
                send(channel, due);
            }
        }

        private void send(Channel channel, long timedFrom) {
            since = timedFrom;
            number = NUMBERS.incrementAndGet();
            channel.writeAndFlush(ByteBufUtil.writeAscii(channel.alloc(), clients.call(proxy.endpoint(), number)));
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
            latencies.add(System.nanoTime() - since);
            String body = response.content().toString(ISO_8859_1);
            if (!response.status().equals(HttpResponseStatus.OK)
                    || !body.contains("\"id\":" + number + ",")
                    || !body.contains(question.echo().apply(number))
                    || !body.contains(answer)) {
                throw new IllegalStateException("Wrong reply to call %d from %s: %s %.600s"
                        .formatted(number, proxy.endpoint(), response.status(), body));
            }
            next(context.channel());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            done.completeExceptionally(new IOException(proxy.endpoint() + " hung up"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            done.completeExceptionally(cause);
        }
    }
}
