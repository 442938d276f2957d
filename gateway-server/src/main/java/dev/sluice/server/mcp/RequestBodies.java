package dev.sluice.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.server.http.Exchange;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Parses what clients post, once and strictly. */
final class RequestBodies {
    /** The envelope, the parameters and their {@code _meta}. */
    private static final int INDEXED_LEVELS = 3;

    private static final int INLINE_BYTES = 32 << 10;

    private final Executor heavyWork;
    private final Map<Integer, JsonReader> readersByDepth = new ConcurrentHashMap<>();

    RequestBodies(Executor heavyWork) {
        this.heavyWork = heavyWork;
    }

    /** A large body is parsed, and then decided on, off the event loop. */
    CompletableFuture<RawJson> parse(Exchange exchange, byte[] body, Maximums max) {
        String type = exchange.header(HttpHeaderNames.CONTENT_TYPE);
        if (type == null || !HttpHeaderValues.APPLICATION_JSON.contentEqualsIgnoreCase(mediaType(type))) {
            throw RpcException.refused(415, "The Content-Type must be application/json.");
        }
        String encoding = exchange.header(HttpHeaderNames.CONTENT_ENCODING);
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw RpcException.refused(415, "The body must not have a Content-Encoding.");
        }
        JsonReader reader = readersByDepth.computeIfAbsent(max.jsonDepth(), JsonReader::strict);
        return body.length <= INLINE_BYTES
                ? completedFuture(parse(reader, body))
                : CompletableFuture.supplyAsync(() -> parse(reader, body), heavyWork);
    }

    private static RawJson parse(JsonReader reader, byte[] body) {
        // An overlong encoding would read as one character here and as another upstream.
        if (!ByteBufUtil.isText(Unpooled.wrappedBuffer(body), UTF_8)) {
            throw new RpcException(400, RpcException.PARSE_ERROR, "The body is not valid UTF-8.");
        }
        try {
            return reader.read(body, INDEXED_LEVELS);
        } catch (MalformedJsonException e) {
            throw new RpcException(
                    400,
                    RpcException.PARSE_ERROR,
                    "The body is not valid JSON: " + Excerpt.of(String.valueOf(e.getMessage()), 200));
        }
    }

    private static String mediaType(String contentType) {
        int parameters = contentType.indexOf(';');
        return parameters < 0
                ? contentType
                : contentType.substring(0, parameters).strip();
    }
}
