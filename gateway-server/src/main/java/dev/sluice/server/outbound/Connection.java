package dev.sluice.server.outbound;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.upstream.Transport;
import dev.sluice.server.net.LateFlush;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 connection that serves one {@link Exchange} at a time and decides whether it may serve another. It keeps
 * reading while idle, which is how it notices that the server has gone.
 */
@SuppressWarnings({"FutureReturnValueIgnored", "NullAway.Init"}) // A close cannot fail; install() comes first.
final class Connection extends ChannelInboundHandlerAdapter {
    static final String DECODER = "decoder";

    private static final long MAX_IDLE_MILLIS = 30_000;
    private static final long IDLE_MARGIN_MILLIS = 1_000;
    private static final Pattern IDLE_TIMEOUT =
            Pattern.compile("\\btimeout\\s*=\\s*\"?([0-9]{1,9})", Pattern.CASE_INSENSITIVE);

    private final Pool pool;
    private final Target target;
    private final Decoder decoder = new Decoder();
    private Channel channel;
    private @Nullable Exchange exchange;
    private @Nullable ChannelFuture written;
    private @Nullable String keepAlive;
    private long idleMillis = MAX_IDLE_MILLIS;
    private long staleAtNanos;
    private boolean persistent;
    private boolean interim;
    private boolean closing;

    Connection(Pool pool, Target target) {
        this.pool = pool;
        this.target = target;
    }

    void install(Channel channel) {
        this.channel = channel;
        channel.pipeline().addLast(DECODER, decoder).addLast(new LateFlush(), this);
    }

    boolean isOpen() {
        return !closing && channel.isActive();
    }

    /** One buffer and one write. */
    ChannelFuture send(Exchange sender, byte[] head, JsonText body) {
        ByteBuf request = channel.alloc().ioBuffer(head.length + body.length());
        try {
            request.writeBytes(head);
            body.writeTo(request::writeBytes);
        } catch (RuntimeException e) {
            request.release();
            throw e;
        }
        exchange = sender;
        written = channel.writeAndFlush(request);
        return written;
    }

    void setReading(boolean reading) {
        channel.config().setAutoRead(reading);
    }

    void rest() {
        setReading(true);
        staleAtNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(idleMillis);
        pool.put(target.origin(), this);
    }

    boolean closeIfStale() {
        boolean stale = !isOpen() || System.nanoTime() - staleAtNanos >= 0;
        if (stale) {
            close();
        }
        return stale;
    }

    /** The exchange hears nothing more. */
    void close() {
        exchange = null;
        hangUp();
    }

    private void hangUp() {
        if (!closing) {
            closing = true;
            channel.close();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (exchange == null || !(message instanceof HttpObject part)) {
                fail(Causes.NOT_HTTP);
            } else if (part.decoderResult().isFailure()) {
                fail(Causes.ofUndecodable(part.decoderResult().cause()));
            } else if (part instanceof HttpResponse head) {
                onHead(exchange, head);
            } else if (!interim) {
                onContent(exchange, (HttpContent) part);
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    private void onHead(Exchange reader, HttpResponse head) {
        int status = head.status().code();
        interim = head.status().codeClass() == HttpStatusClass.INFORMATIONAL;
        if (status == 101) {
            fail(Causes.NOT_HTTP);
        } else if (status == 407 && target.proxy() != null && !target.tls()) {
            fail(Causes.proxyRefused(status));
        } else if (!interim) {
            persistent = HttpUtil.isKeepAlive(head);
            noteKeepAlive(head.headers().get("keep-alive"));
            reader.onHead(head);
        }
    }

    /** A request that crosses the server's close has an unknown outcome, so we leave well before the server does. */
    private void noteKeepAlive(@Nullable String header) {
        if (header != null && !header.equals(keepAlive)) {
            keepAlive = header;
            Matcher timeout = IDLE_TIMEOUT.matcher(header);
            if (timeout.find()) {
                long millis = TimeUnit.SECONDS.toMillis(Long.parseLong(timeout.group(1)));
                idleMillis = Math.min(MAX_IDLE_MILLIS, Math.max(millis / 2, millis - IDLE_MARGIN_MILLIS));
            }
        }
    }

    private void onContent(Exchange reader, HttpContent content) {
        reader.onContent(content.content());
        if (content instanceof LastHttpContent && exchange != null) {
            exchange = null;
            // Unsent or unread bytes would become part of the next caller's exchange.
            if (persistent && isOpen() && written != null && written.isSuccess() && decoder.isDrained()) {
                rest();
            } else {
                close();
            }
            reader.onEnd();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslCloseCompletionEvent) {
            // The exchange stays attached, because this may be how its body ends.
            hangUp();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fail(Causes.CLOSED);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(Causes.of(cause, false));
    }

    private void fail(String detail) {
        Exchange reader = exchange;
        close();
        if (reader != null) {
            reader.fail(Transport.Failure.Kind.NETWORK, detail);
        }
    }

    private static final class Decoder extends HttpResponseDecoder {
        Decoder() {
            super(new HttpDecoderConfig().setMaxHeaderSize(64 << 10).setMaxChunkSize(Integer.MAX_VALUE));
        }

        boolean isDrained() {
            return actualReadableBytes() == 0;
        }
    }
}
