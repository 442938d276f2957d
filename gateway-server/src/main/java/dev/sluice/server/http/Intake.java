package dev.sluice.server.http;

import dev.sluice.core.config.Units;
import dev.sluice.core.http.Response;
import dev.sluice.server.net.MessageBuffer;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import org.jspecify.annotations.Nullable;

/** The checks that one connection's requests pass before an endpoint sees them. A check that fails has sent the refusal. */
final class Intake {
    static final String NO_ROOM =
            "Sluice has no room for the request now: its buffers, a share of the Java heap, are full. Nothing ran; try again shortly.";
    private static final int SMALL_BODY = 4 << 10;

    private final Clients clients;
    private final Site site;
    private final boolean hasRoom;
    private String lastProven = "";

    Intake(Clients clients, boolean hasRoom) {
        this.clients = clients;
        this.site = clients.site;
        this.hasRoom = hasRoom;
    }

    boolean acceptsHead(Exchange exchange, HttpRequest head) {
        String objection = site.objection(exchange);
        if (head.decoderResult().cause() instanceof TooLongFrameException) {
            refuse(exchange, 431, "The request's URL or headers are over the size limit.");
        } else if (head.decoderResult().isFailure()) {
            refuse(exchange, 400, "The request is not valid HTTP.");
        } else if (!hasRoom) {
            refuse(
                    exchange,
                    503,
                    "Sluice is at its limit of %d connections (bounds.connections). Nothing ran; try again shortly."
                            .formatted(clients.bounds.connections()));
        } else if (objection != null) {
            refuse(exchange, 403, objection);
        } else if (HttpUtil.getContentLength(head, -1L) > site.maxBodyBytes()) {
            refuse(exchange, MessageBuffer.Status.TOO_LARGE);
        }
        return !exchange.isOver();
    }

    /** Whether the body is small enough to be taken from anybody. */
    static boolean isSmall(HttpRequest head) {
        return HttpUtil.getContentLength(head, 0L) <= SMALL_BODY && !HttpUtil.isTransferEncodingChunked(head);
    }

    void expectBody(Exchange exchange, HttpRequest head, boolean fromStranger) {
        if (!site.ignoresBody(exchange)) {
            MessageBuffer body =
                    new MessageBuffer(fromStranger ? clients.strangersBudget : clients.budget, site.maxBodyBytes());
            var unused = body.expect(HttpUtil.getContentLength(head, -1L));
            exchange.collectIn(body);
        }
    }

    boolean acceptsContent(Exchange exchange, HttpContent content) {
        MessageBuffer body = exchange.buffer();
        if (content.decoderResult().isFailure()) {
            refuse(exchange, 400, "The request's body is not valid HTTP.");
        } else if (body != null) {
            refuse(exchange, body.append(content.content()));
        }
        return !exchange.isOver();
    }

    void serve(Exchange exchange) {
        String objection = clients.throttle.before(exchange, site.toll(exchange.path()));
        if (objection == null) {
            site.endpoint(exchange.path()).handle(exchange);
        } else {
            exchange.respondAsItIs(refusal(exchange, 429, objection));
        }
    }

    /** Hears the status of an endpoint's reply, and returns another reply if that one is not to be sent. */
    @Nullable
    Response review(Exchange exchange, int status) {
        if (status >= 400) {
            String objection = clients.throttle.afterFailure(exchange, site.toll(exchange.path()), status);
            return objection == null ? null : refusal(exchange, 429, objection);
        }
        String authorization = exchange.header(HttpHeaderNames.AUTHORIZATION);
        if (authorization != null
                && !authorization.equals(lastProven)
                && site.toll(exchange.path()) == Toll.BAD_TOKENS) {
            lastProven = authorization;
            clients.throttle.proven(authorization);
        }
        return null;
    }

    void refuse(Exchange exchange, int status, String message) {
        exchange.closeAfterReply();
        exchange.respondAsItIs(refusal(exchange, status, message));
    }

    private void refuse(Exchange exchange, MessageBuffer.Status status) {
        switch (status) {
            case TOO_LARGE ->
                refuse(
                        exchange,
                        413,
                        "The request body is over the size limit of %s (max.request_body)."
                                .formatted(Units.formatBytes(site.maxBodyBytes())));
            case OVER_BUDGET -> refuse(exchange, 503, NO_ROOM);
            case OK -> {}
        }
    }

    private Response refusal(Exchange exchange, int status, String message) {
        Response refusal = site.endpoint(exchange.path()).refusal(status, message);
        return switch (status) {
            case 429 -> refusal.header("Retry-After", "60");
            case 503 -> refusal.header("Retry-After", "1");
            default -> refusal;
        };
    }
}
