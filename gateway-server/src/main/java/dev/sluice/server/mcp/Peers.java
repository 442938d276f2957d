package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.call.Visit;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.server.http.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.jspecify.annotations.Nullable;

/**
 * Works out which revision a message is in, and checks what that revision asks of it.
 *
 * <p>A legacy session is its own id: what {@code initialize} said, sealed for that user and server. Nothing is stored,
 * so sessions outlive a restart and hold on every replica.
 */
public final class Peers {
    private final Sealer sealer;
    private final Cache<SessionKey, Peer> opened =
            Caffeine.newBuilder().maximumSize(100_000).executor(Runnable::run).build();

    private record SessionKey(String id, String userId, String server) {}

    public Peers(Sealer sealer) {
        this.sealer = sealer;
    }

    String openSession(Visit visit, ProtocolVersion version, @Nullable String clientName) {
        return sealer.sealToText(version.id() + requireNonNullElse(clientName, ""), context(visit));
    }

    Peer of(Message message, Exchange exchange, Visit visit) {
        String inHeader = exchange.header(Mcp.VERSION_HEADER);
        RawJson inBody = message.meta(Mcp.PROTOCOL_VERSION);
        if (inBody.isPresent() && !isLegacy(inBody.string())) {
            return modern(message, exchange);
        }
        if (message.method().equals("initialize")) {
            return new Peer(ProtocolVersion.NEWEST_LEGACY, null, "");
        }
        boolean claimsModern =
                ProtocolVersion.of(inHeader).filter(ProtocolVersion::isModern).isPresent();
        if (message.isRequest() && (claimsModern || message.method().equals("server/discover"))) {
            return modern(message, exchange);
        }
        return legacy(exchange, visit);
    }

    /** A client need not have a session: it then goes by its headers. */
    Peer legacy(Exchange exchange, Visit visit) {
        String inHeader = exchange.header(Mcp.VERSION_HEADER);
        ProtocolVersion stated = inHeader == null ? null : supported(inHeader);
        String sessionId = exchange.header(Mcp.SESSION_HEADER);
        if (sessionId == null) {
            return new Peer(requireNonNullElse(stated, ProtocolVersion.V2025_03_26), userAgent(exchange), "");
        }
        return opened.get(
                new SessionKey(sessionId, visit.user().id(), visit.server().name()), key -> open(sessionId, visit));
    }

    private Peer open(String sessionId, Visit visit) {
        String session = sealer.openText(sessionId, context(visit))
                .orElseThrow(() -> RpcException.refused(404, "The session is not known. Initialize again."));
        int nameAt = ProtocolVersion.NEWEST_LEGACY.id().length();
        return new Peer(
                supported(session.substring(0, nameAt)),
                session.length() > nameAt ? session.substring(nameAt) : null,
                sessionId);
    }

    private static Peer modern(Message message, Exchange exchange) {
        String inBody = message.meta(Mcp.PROTOCOL_VERSION).string();
        if (inBody == null) {
            throw missing(Mcp.PROTOCOL_VERSION);
        }
        MirroredHeaders headers = new MirroredHeaders(exchange::header);
        headers.require(Mcp.VERSION_HEADER, inBody);
        ProtocolVersion version = supported(inBody);
        if (message.isRequest() && !message.meta(Mcp.CLIENT_CAPABILITIES).isObject()) {
            throw missing(Mcp.CLIENT_CAPABILITIES);
        }
        headers.require("Mcp-Method", message.method());
        if (message.method().equals("tools/call")) {
            headers.require("Mcp-Name", message.params().get("name").string());
        }
        String name = Peer.name(message.meta(Mcp.CLIENT_INFO));
        return new Peer(version, name != null ? name : userAgent(exchange), "");
    }

    private static ProtocolVersion supported(String id) {
        return ProtocolVersion.of(id)
                .orElseThrow(() -> new RpcException(
                        400,
                        RpcException.UNSUPPORTED_VERSION,
                        "Unsupported protocol version.",
                        new ObjectText().put("supported", ProtocolVersion.all()).put("requested", Excerpt.of(id, 64))));
    }

    private static boolean isLegacy(@Nullable String id) {
        return ProtocolVersion.of(id).filter(version -> !version.isModern()).isPresent();
    }

    private static @Nullable String userAgent(Exchange exchange) {
        String userAgent = exchange.header(HttpHeaderNames.USER_AGENT);
        return userAgent == null ? null : Peer.shorten(userAgent);
    }

    private static RpcException missing(String key) {
        return new RpcException(400, RpcException.INVALID_PARAMS, "params._meta lacks %s.".formatted(key));
    }

    private static String context(Visit visit) {
        return String.join("\n", "session", visit.user().id(), visit.server().name());
    }
}
