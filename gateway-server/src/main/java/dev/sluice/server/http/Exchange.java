package dev.sluice.server.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.core.http.Response;
import dev.sluice.core.json.JsonText;
import dev.sluice.server.net.MessageBuffer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.AsciiString;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply, which is either one body or a stream of events. The request may be read on any thread;
 * the reply is written on {@link #loop()}, and what is written after its end or the client's leaving is dropped.
 */
public final class Exchange {
    private static final AsciiString NO_BUFFERING = AsciiString.cached("x-accel-buffering");
    private static final byte[] EVENT_START = "event: message\ndata: ".getBytes(US_ASCII);
    private static final byte[] EVENT_END = "\n\n".getBytes(US_ASCII);
    private static final byte[] KEEP_ALIVE = ": keep-alive\n\n".getBytes(US_ASCII);

    /** Hears what happens while the reply is awaited, on the event loop. */
    public interface Watcher {
        default void onSecond(int secondsSinceRequest) {}

        default void onWritable(boolean writable) {}

        default void onDisconnect() {}

        /** Said each second while the gateway drains. A reply that would never end by itself ends now. */
        default void onShutdown() {}
    }

    private static final Watcher NOBODY = new Watcher() {};

    private final HttpConnection connection;
    private final Channel channel;
    private final HttpRequest request;

    private final String path;
    private final HttpHeaders replyHeaders = new DefaultHttpHeaders();

    private @Nullable MessageBuffer body;
    private @Nullable Runnable onceAnswered;
    private Watcher watcher = NOBODY;
    private long heldBack;
    private boolean keepAlive;
    private boolean over;

    Exchange(HttpConnection connection, Channel channel, HttpRequest request) {
        this.connection = connection;
        this.channel = channel;
        this.request = request;

        this.keepAlive = request.protocolVersion().isKeepAliveDefault() && HttpUtil.isKeepAlive(request);
        int query = request.uri().indexOf('?');
        this.path = query < 0 ? request.uri() : request.uri().substring(0, query);
    }

    public HttpMethod method() {
        return request.method();
    }

    /** As it was sent: not decoded and not normalised. */
    public String path() {
        return path;
    }

    public String uri() {
        return request.uri();
    }

    /** A repeated header reads as all its values together, so that no check passes on one while a proxy used another. */
    public @Nullable String header(CharSequence name) {
        Iterator<String> values = request.headers().valueStringIterator(name);
        if (!values.hasNext()) {
            return null;
        }
        String first = values.next();
        return values.hasNext() ? String.join(", ", request.headers().getAll(name)) : first;
    }

    /** Only on the event loop, and before the reply has ended. */
    public byte[] body() {
        return body == null ? new byte[0] : body.bytes();
    }

    public EventLoop loop() {
        return channel.eventLoop();
    }

    /** Runs the step on the event loop: now, if that is this thread. */
    public void onLoop(Runnable step) {
        if (loop().inEventLoop()) {
            step.run();
        } else {
            loop().execute(step);
        }
    }

    public void watch(Watcher next) {
        watcher = next;
    }

    public boolean isOver() {
        return over;
    }

    public HttpHeaders replyHeaders() {
        return replyHeaders;
    }

    /** Charges for a part of the reply that waits for the rest, until the reply begins. Gives the sum so far. */
    public long holdBack(int bytes) {
        connection.budget().overdraw(bytes);
        heldBack += bytes;
        return heldBack;
    }

    public void respond(Response response) {
        if (stands(response.status())) {
            respondAsItIs(response);
        }
    }

    public void respond(int status, JsonText json) {
        if (!stands(status)) {
            return;
        }
        replyHeaders.set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
        ByteBuf content = channel.alloc().ioBuffer(json.length());
        json.writeTo(content::writeBytes);
        respond(status, content);
    }

    public void openStream() {
        if (!stands(200)) {
            return;
        }
        answered();
        replyHeaders
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_EVENT_STREAM)
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set(NO_BUFFERING, "no");
        if (request.protocolVersion().isKeepAliveDefault()) {
            replyHeaders.set(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
        }
        write(described(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, replyHeaders)));
        sendKeepAlive();
    }

    public void sendEvent(JsonText json) {
        ByteBuf event = channel.alloc().ioBuffer(EVENT_START.length + json.length() + EVENT_END.length);
        event.writeBytes(EVENT_START);
        json.writeTo(event::writeBytes);
        // In JSON a line break can only be white space; in an event it would end the data.
        blank(event, (byte) '\n');
        blank(event, (byte) '\r');
        write(new DefaultHttpContent(event.writeBytes(EVENT_END)));
    }

    public void sendKeepAlive() {
        write(new DefaultHttpContent(Unpooled.wrappedBuffer(KEEP_ALIVE)));
    }

    public void endStream() {
        end(LastHttpContent.EMPTY_LAST_CONTENT);
    }

    void respondAsItIs(Response response) {
        ResponseHeaders.write(response, replyHeaders);
        respond(response.status(), Unpooled.wrappedBuffer(response.body()));
    }

    InetAddress peer() {
        return ((InetSocketAddress) channel.remoteAddress()).getAddress();
    }

    void collectIn(MessageBuffer buffer) {
        body = buffer;
    }

    /** Null if the body is not kept. */
    @Nullable
    MessageBuffer buffer() {
        return body;
    }

    /** Runs when the reply begins, or the client leaves. */
    void onceAnswered(Runnable step) {
        onceAnswered = step;
    }

    Watcher watcher() {
        return watcher;
    }

    void closeAfterReply() {
        keepAlive = false;
    }

    void abandon() {
        finish();
        watcher.onDisconnect();
    }

    /** False if the exchange is over, or another reply has been sent instead. */
    private boolean stands(int status) {
        Response instead = over ? null : connection.review(this, status);
        if (instead != null) {
            respondAsItIs(instead);
        }
        return !over;
    }

    private void answered() {
        if (heldBack > 0) {
            connection.budget().release(heldBack);
            heldBack = 0;
        }
        if (onceAnswered != null) {
            onceAnswered.run();
            onceAnswered = null;
        }
    }

    private void finish() {
        over = true;
        answered();
        if (body != null) {
            body.discard();
        }
    }

    private void respond(int status, ByteBuf content) {
        replyHeaders.setInt(HttpHeaderNames.CONTENT_LENGTH, content.readableBytes());
        end(described(new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                content,
                replyHeaders,
                EmptyHttpHeaders.INSTANCE)));
    }

    private HttpResponse described(HttpResponse response) {
        keepAlive &= !connection.isRetiring();
        if (!keepAlive) {
            response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        }
        return response;
    }

    private void write(HttpObject part) {
        if (over) {
            ReferenceCountUtil.release(part);
        } else {
            var unused = channel.writeAndFlush(part, channel.voidPromise());
            connection.onWritten();
        }
    }

    private void end(HttpObject last) {
        if (over) {
            ReferenceCountUtil.release(last);
            return;
        }
        finish();
        connection.onReplied(
                channel.writeAndFlush(last, keepAlive ? channel.voidPromise() : channel.newPromise()), keepAlive);
    }

    private static void blank(ByteBuf event, byte lineBreak) {
        int end = event.writerIndex();
        for (int at = event.indexOf(EVENT_START.length, end, lineBreak);
                at >= 0;
                at = event.indexOf(at, end, lineBreak)) {
            event.setByte(at, ' ');
        }
    }
}
