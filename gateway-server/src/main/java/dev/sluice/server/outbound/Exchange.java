package dev.sluice.server.outbound;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.upstream.Transport.Failure;
import dev.sluice.core.upstream.Transport.Failure.Kind;
import dev.sluice.core.upstream.Transport.Head;
import dev.sluice.core.upstream.Transport.Post;
import dev.sluice.core.upstream.Transport.Receiver;
import dev.sluice.core.upstream.Transport.Transfer;
import dev.sluice.server.net.MessageBuffer;
import dev.sluice.server.net.MessageBuffer.Status;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply: connecting, sent, reading a body, over. The methods of {@link Transfer} move to the
 * exchange's event loop, and everything else is already on it.
 */
final class Exchange implements Transfer {
    private static final Duration LINGER = Duration.ofSeconds(1);
    private static final int LINGER_BYTES = 64 << 10;
    private static final String EVENT_STREAM = "text/event-stream";

    private final Lane lane;
    private final Post post;
    private final Delivery delivery;
    private @Nullable Connection connection;
    private @Nullable Body body;
    private @Nullable Future<?> timer;
    private long unwantedBytes;
    private boolean starting;
    private boolean sent;
    private boolean over;
    private volatile boolean paused;

    Exchange(Lane lane, Post post, Receiver receiver) {
        this.lane = lane;
        this.post = post;
        delivery = new Delivery(lane, this, receiver);
    }

    void start() {
        if (delivery.isSilenced()) {
            return;
        }
        starting = true;
        try {
            Target target = lane.target(post.url());
            byte[] head = target.head(post.headers(), post.body().length());
            expireAfter(post.timeout());
            Connection idle = lane.pool().take(target);
            if (idle != null) {
                send(idle, head);
            } else {
                Future<Connection> dial = lane.pool().open(target);
                dial.addListener(done -> {
                    if (dial.isSuccess()) {
                        send(dial.getNow(), head);
                    } else {
                        fail(Kind.NETWORK, Causes.of(dial.cause(), target.proxy() != null));
                    }
                });
            }
        } catch (Target.BadHeaderException e) {
            fail(Kind.NETWORK, requireNonNull(e.getMessage()));
        } catch (RuntimeException e) {
            fail(Kind.NETWORK, Causes.of(e, false));
        } finally {
            starting = false;
        }
    }

    private void send(Connection open, byte[] head) {
        long bytes = (long) head.length + post.body().length();
        if (!open.isOpen()) {
            fail(Kind.NETWORK, Causes.CLOSED);
        } else if (over || delivery.isSilenced()) {
            open.rest();
        } else if (!lane.budget().tryReserve(bytes)) {
            open.rest();
            fail(Kind.OVERLOADED, Causes.NO_ROOM);
        } else {
            connection = open;
            sent = true;
            try {
                open.send(this, head, post.body())
                        .addListener(done -> lane.budget().release(bytes));
                updateReading();
            } catch (RuntimeException | OutOfMemoryError e) {
                // Only composing the request can throw. A write reports through its future.
                lane.budget().release(bytes);
                sent = false;
                fail(e instanceof Error ? Kind.OVERLOADED : Kind.NETWORK, Causes.of(e, false));
            }
        }
    }

    void onHead(HttpResponse head) {
        if (delivery.isSilenced()) {
            return;
        }
        HttpHeaders headers = head.headers();
        boolean success = head.status().codeClass() == HttpStatusClass.SUCCESS;
        String encoding = headers.get(HttpHeaderNames.CONTENT_ENCODING);
        if (success && encoding != null && !encoding.isEmpty() && !encoding.equalsIgnoreCase("identity")) {
            fail(Kind.NETWORK, "the reply was compressed, although Sluice asked for it plain");
            return;
        }
        Status status = Status.OK;
        if (success && isEventStream(headers.get(HttpHeaderNames.CONTENT_TYPE, ""))) {
            body = new EventStream(lane.budget(), post.maxMessageBytes(), delivery::message);
        } else {
            MessageBuffer buffer = new MessageBuffer(lane.budget(), post.maxMessageBytes());
            status = buffer.expect(HttpUtil.getContentLength(head, -1L));
            body = new Body.Whole(buffer, delivery::message);
        }
        delivery.head(new Head(head.status().code(), headers::get));
        check(status);
    }

    private static boolean isEventStream(String type) {
        int length = EVENT_STREAM.length();
        return type.regionMatches(true, 0, EVENT_STREAM, 0, length)
                && (type.length() == length || "; \t".indexOf(type.charAt(length)) >= 0);
    }

    void onContent(ByteBuf bytes) {
        Body reading = body;
        if (reading == null) {
            unwantedBytes += bytes.readableBytes();
            if (unwantedBytes > LINGER_BYTES) {
                stop();
            }
            return;
        }
        Status status = reading.feed(bytes);
        if (body == null) {
            // The receiver stopped at one event, and the same bytes may have begun another.
            reading.discard();
        } else {
            check(status);
        }
    }

    /** The connection has already moved on. */
    void onEnd() {
        connection = null;
        Body ended = body;
        body = null;
        if (ended != null) {
            check(ended.end());
        }
        if (!over) {
            stop();
            delivery.end(null);
        }
    }

    private void check(Status status) {
        if (status == Status.TOO_LARGE) {
            fail(Kind.TOO_LARGE, Causes.tooLarge(post.maxMessageBytes()));
        } else if (status == Status.OVER_BUDGET) {
            fail(Kind.OVERLOADED, Causes.NO_ROOM);
        }
    }

    void fail(Kind kind, String detail) {
        if (over) {
            return;
        }
        stop();
        Failure failure = new Failure(kind, sent, detail);
        if (starting) {
            lane.later(() -> delivery.end(failure));
        } else {
            delivery.end(failure);
        }
    }

    /** Lets go of everything but the messages that await delivery. */
    void stop() {
        over = true;
        cancelTimer();
        discardBody();
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    void updateReading() {
        if (connection != null) {
            connection.setReading(delivery.isSilenced() || !(paused || delivery.isBusy()));
        }
    }

    @Override
    public void pause() {
        setPaused(true);
    }

    @Override
    public void resume() {
        setPaused(false);
    }

    @Override
    public void finish() {
        if (delivery.silence()) {
            lane.run(this::linger);
        }
    }

    @Override
    public void abort() {
        delivery.silence();
        lane.run(this::stop);
    }

    /** Noted at once, or a pause queued by another thread could undo a later resume. */
    private void setPaused(boolean paused) {
        this.paused = paused;
        lane.run(this::updateReading);
    }

    private void linger() {
        if (connection == null) {
            stop();
        } else {
            discardBody();
            expireAfter(LINGER);
            updateReading();
        }
    }

    private void expireAfter(Duration limit) {
        cancelTimer();
        timer = lane.loop()
                .schedule(
                        () -> fail(Kind.TIMEOUT, sent ? Causes.timeout(limit) : Causes.notConnected(limit)),
                        TimeUnit.NANOSECONDS.convert(limit),
                        TimeUnit.NANOSECONDS);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    private void discardBody() {
        if (body != null) {
            body.discard();
            body = null;
        }
    }
}
