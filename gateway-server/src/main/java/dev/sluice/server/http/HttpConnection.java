package dev.sluice.server.http;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Units;
import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.MessageBuffer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client connection, which serves one request at a time.
 *
 * <pre>
 * IDLE → RECEIVING → SERVING → IDLE
 *            ↓ refused   ↓ no keep-alive
 *            └─────→ CLOSING
 * </pre>
 *
 * <p>One timer for each connection keeps every deadline and paces slow replies, so a quick request schedules nothing.
 */
final class HttpConnection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);
    private static final int STALLED_SECONDS = 60;

    private enum State {
        /** Longer than any common load balancer keeps a connection, so that it is never this side that races a request. */
        IDLE(620),
        RECEIVING(60),
        SERVING(Integer.MAX_VALUE),
        /** Input is read and dropped for a while: closing on unread input would reset the reply away. */
        CLOSING(5);

        final int maxSeconds;

        State(int maxSeconds) {
            this.maxSeconds = maxSeconds;
        }
    }

    private final Channel channel;
    private final Site site;
    private final ByteBudget budget;
    private final Queue<HttpObject> pipelined = new ArrayDeque<>(0);

    private State state = State.RECEIVING;
    private int secondsInState;
    private int secondsUnwritable;
    private boolean decodedInThisRead;
    private boolean replaying;
    private @Nullable Exchange exchange;
    private @Nullable Future<?> timer;

    HttpConnection(Channel channel, Site site, ByteBudget budget) {
        this.channel = channel;
        this.site = site;
        this.budget = budget;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        timer = channel.eventLoop().scheduleAtFixedRate(this::onSecond, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        decodedInThisRead = true;
        if (isBusy() || !pipelined.isEmpty()) {
            pipelined.add((HttpObject) message);
            channel.config().setAutoRead(false);
        } else {
            receive((HttpObject) message);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (state == State.IDLE && !decodedInThisRead) {
            enter(State.RECEIVING);
        }
        decodedInThisRead = false;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        secondsUnwritable = 0;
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

    /** The reply's last part is on its way. */
    void onReplied(ChannelFuture written, boolean keepAlive) {
        exchange = null;
        if (keepAlive) {
            enter(State.IDLE);
            replayPipelined();
            return;
        }
        dropPipelined();
        enter(State.SERVING);
        written.addListener(done -> {
            dropPipelined();
            enter(State.CLOSING);
            var unused = ((DuplexChannel) channel).shutdownOutput();
        });
    }

    private void receive(HttpObject part) {
        try {
            if (state != State.CLOSING && part instanceof HttpRequest head) {
                onHead(head);
            }
            if (state == State.RECEIVING && exchange != null && part instanceof HttpContent content) {
                onContent(exchange, content);
            }
        } finally {
            ReferenceCountUtil.release(part);
        }
    }

    private void onHead(HttpRequest head) {
        enter(State.RECEIVING);
        Exchange next = new Exchange(this, channel, head, new MessageBuffer(budget, site.maxBodyBytes()));
        exchange = next;
        if (head.decoderResult().cause() instanceof TooLongFrameException) {
            refuse(next, 431, "The request's URL or headers are over the size limit.");
        } else if (head.decoderResult().isFailure()) {
            refuse(next, 400, "The request is not valid HTTP.");
        } else if (site.objection(next) != null) {
            refuse(next, 403, requireNonNull(site.objection(next)));
        } else if (accepts(next, next.buffer().expect(HttpUtil.getContentLength(head, -1L)))
                && HttpUtil.is100ContinueExpected(head)) {
            var unused = channel.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private void onContent(Exchange current, HttpContent content) {
        if (content.decoderResult().isFailure()) {
            refuse(current, 400, "The request's body is not valid HTTP.");
        } else if (accepts(current, current.buffer().append(content.content())) && content instanceof LastHttpContent) {
            enter(State.SERVING);
            site.endpoint(current.path()).handle(current);
        }
    }

    private boolean accepts(Exchange current, MessageBuffer.Status status) {
        switch (status) {
            case TOO_LARGE ->
                refuse(
                        current,
                        413,
                        "The request body is over the size limit of %s (max.request_body)."
                                .formatted(Units.formatBytes(site.maxBodyBytes())));
            case OVER_BUDGET ->
                refuse(current, 503, "Sluice has no room for the request now. Nothing ran; try again shortly.");
            case OK -> {}
        }
        return status == MessageBuffer.Status.OK;
    }

    private void refuse(Exchange current, int status, String message) {
        current.closeAfterReply();
        current.respond(site.endpoint(current.path()).refusal(status, message));
    }

    /** The next request also waits for the client to read, or unread replies would pile up without limit. */
    private boolean isBusy() {
        return state == State.SERVING || (exchange == null && state != State.CLOSING && !channel.isWritable());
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
        secondsUnwritable = channel.isWritable() ? 0 : secondsUnwritable + 1;
        if (++secondsInState > state.maxSeconds || secondsUnwritable > STALLED_SECONDS) {
            close();
        } else if (state == State.SERVING && exchange != null) {
            exchange.watcher().onSecond(secondsInState);
        }
    }

    private void enter(State next) {
        state = next;
        secondsInState = 0;
    }

    private void close() {
        var unused = channel.close();
    }
}
