package dev.sluice.server.http;

import dev.sluice.core.config.Units;
import dev.sluice.core.http.Response;
import dev.sluice.server.net.ByteBudget;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client connection, which serves one request at a time.
 *
 * <pre>
 * IDLE → HEAD → (VETTING) → BODY → SERVING → IDLE
 *          ↓ refused         ↓       ↓ no keep-alive
 *          └─────────────────┴───→ CLOSING
 * </pre>
 *
 * <p>One timer for each connection keeps every deadline and paces slow replies, so a quick request schedules nothing.
 */
final class HttpConnection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);
    /** Longer than any common load balancer keeps a connection, so that it is never this side that races a request. */
    private static final int IDLE_SECONDS = 620;

    private static final int UNUSED_SECONDS = 60;
    private static final int IDLE_SECONDS_WHEN_FULL = 5;
    private static final int CLOSING_SECONDS = 5;

    private enum State {
        IDLE,
        HEAD,
        /** A large body waits until it is known who sends it. */
        VETTING,
        BODY,
        SERVING,
        /** Input is read and dropped for a while: closing on unread input would reset the reply away. */
        CLOSING
    }

    private final Channel channel;
    private final Clients clients;
    private final HeadMeter meter;
    private final Intake intake;
    private final Backlog backlog;
    private final Queue<HttpObject> pipelined = new ArrayDeque<>(0);
    private State state = State.IDLE;
    private int idleSeconds = UNUSED_SECONDS;
    private int secondsInState;
    private int secondsDraining;
    private boolean replaying;
    private @Nullable Exchange exchange;
    private @Nullable Future<?> timer;

    HttpConnection(Channel channel, Clients clients, HeadMeter meter, boolean hasRoom) {
        this.channel = channel;
        this.clients = clients;
        this.meter = meter;
        this.intake = new Intake(clients, hasRoom);
        this.backlog = new Backlog(channel, clients.budget, clients.bounds.unreadTime());
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        timer = channel.eventLoop().scheduleAtFixedRate(this::onSecond, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {

        if (isBusy() || !pipelined.isEmpty()) {
            pipelined.add((HttpObject) message);
            channel.config().setAutoRead(false);
        } else {
            receive((HttpObject) message);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (state == State.IDLE && pipelined.isEmpty() && meter.hasBegun()) {
            enter(State.HEAD);
        }
        if (isReceiving() && !meter.charge()) {
            refuse(503, Intake.NO_ROOM);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            backlog.recount();
        }
        if (exchange != null) {
            exchange.watcher().onWritable(channel.isWritable());
        }
        replayPipelined();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        enter(State.CLOSING);
        if (timer != null) {
            timer.cancel(false);
        }
        dropPipelined();
        meter.reset();
        backlog.recount();
        Exchange abandoned = exchange;
        exchange = null;
        if (abandoned != null) {
            abandoned.abandon();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing the connection from {}", channel.remoteAddress(), cause);
        close();
    }

    @Nullable
    Response review(Exchange current, int status) {
        return intake.review(current, status);
    }

    ByteBudget budget() {
        return clients.budget;
    }

    boolean isRetiring() {
        return clients.phase != Clients.Phase.SERVING;
    }

    void onWritten() {
        backlog.recount();
    }

    /** The reply's last part is on its way. */
    void onReplied(ChannelFuture written, boolean keepAlive) {
        exchange = null;
        meter.reset();
        onWritten();
        if (keepAlive) {
            idleSeconds = IDLE_SECONDS;
            enter(State.IDLE);
            replayPipelined();
            return;
        }
        dropPipelined();
        enter(State.SERVING);
        written.addListener(done -> {
            dropPipelined();
            enter(State.CLOSING);
            shutOutput();
        });
    }

    /** Over TLS, a client takes an end without {@code close_notify} for a cut. */
    private void shutOutput() {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        (tls == null ? channel.newSucceededFuture() : tls.closeOutbound()).addListener(done -> {
            var unused = ((DuplexChannel) channel).shutdownOutput();
        });
    }

    private void receive(HttpObject part) {
        try {
            if (state != State.CLOSING && part instanceof HttpRequest head) {
                onHead(head);
            }
            if (state == State.BODY && exchange != null && part instanceof HttpContent content) {
                onContent(exchange, content);
            }
        } finally {
            ReferenceCountUtil.release(part);
        }
    }

    private void onHead(HttpRequest head) {
        meter.onHead();
        Exchange next = new Exchange(this, channel, head);
        exchange = next;
        if (!intake.acceptsHead(next, head)) {
            return;
        }
        if (Intake.isSmall(head)) {
            expectBody(next, head, false);
            return;
        }
        CompletableFuture<Boolean> known = clients.site.knowsSender(next);
        if (known.isDone()) {
            onVetted(next, head, known.join());
            return;
        }
        enter(State.VETTING);
        var unused = known.thenAcceptAsync(
                isKnown -> {
                    if (!next.isOver()) {
                        onVetted(next, head, isKnown);
                        replayPipelined();
                    }
                },
                channel.eventLoop());
    }

    private void onVetted(Exchange current, HttpRequest head, boolean isKnown) {
        if (isKnown) {
            meter.waive();
        }
        expectBody(current, head, !isKnown);
    }

    private void expectBody(Exchange current, HttpRequest head, boolean fromStranger) {
        enter(State.BODY);
        intake.expectBody(current, head, fromStranger);
        if (HttpUtil.is100ContinueExpected(head)) {
            var unused = channel.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private void onContent(Exchange current, HttpContent content) {
        if (intake.acceptsContent(current, content) && content instanceof LastHttpContent) {
            enter(State.SERVING);
            meter.reset();
            intake.serve(current);
        }
    }

    /** Even a request whose head has not come whole. */
    private void refuse(int status, String message) {
        intake.refuse(
                exchange != null
                        ? exchange
                        : new Exchange(
                                this, channel, new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/")),
                status,
                message);
    }

    private boolean isReceiving() {
        return state == State.HEAD || state == State.VETTING || state == State.BODY;
    }

    /** The next request also waits for the client to read, or unread replies would pile up without limit. */
    private boolean isBusy() {
        return state == State.SERVING
                || state == State.VETTING
                || (exchange == null && state != State.CLOSING && !channel.isWritable());
    }

    private void replayPipelined() {
        if (replaying || pipelined.isEmpty()) {
            return;
        }
        replaying = true;
        while (!isBusy() && !pipelined.isEmpty()) {
            receive(pipelined.remove());
        }
        replaying = false;
        channel.config().setAutoRead(pipelined.isEmpty());
    }

    private void dropPipelined() {
        pipelined.forEach(ReferenceCountUtil::release);
        pipelined.clear();
        channel.config().setAutoRead(true);
    }

    private void onSecond() {
        secondsInState++;
        boolean draining = clients.phase == Clients.Phase.DRAINING;
        secondsDraining += draining ? 1 : 0;
        if (backlog.isOverdue()) {
            close();
            return;
        }
        switch (state) {
            case IDLE -> closeIfSilentFor(clients.areAtTheLimit() ? IDLE_SECONDS_WHEN_FULL : idleSeconds);
            case HEAD -> refuseAfter(clients.bounds.headerTime(), "headers", "header_time");
            case VETTING, BODY -> refuseAfter(clients.bounds.bodyTime(), "body", "body_time");
            case CLOSING -> closeIfSilentFor(CLOSING_SECONDS);
            case SERVING -> {
                if (exchange != null) {
                    exchange.watcher().onSecond(secondsInState);
                }
                if (exchange != null && draining) {
                    exchange.watcher().onShutdown();
                }
            }
        }
    }

    /** In a drain, a request that is on its way has a whole second to arrive. It is then served, and its reply closes. */
    private void closeIfSilentFor(int seconds) {
        if (backlog.isEmpty() && (secondsInState > seconds || secondsDraining > 1)) {
            close();
        }
    }

    private void refuseAfter(Duration limit, String part, String key) {
        if (secondsInState > limit.toSeconds()) {
            refuse(
                    408,
                    "The request's %s did not arrive within %s (bounds.%s). Nothing ran."
                            .formatted(part, Units.format(limit), key));
        }
    }

    private void enter(State next) {
        secondsDraining = 0;
        state = next;
        secondsInState = 0;
    }

    private void close() {
        var unused = channel.close();
    }
}
