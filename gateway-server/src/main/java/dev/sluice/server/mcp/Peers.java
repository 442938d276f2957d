package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.call.Visit;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.server.http.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.List;
import java.util.Set;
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

    Sealer sealer() {
        return sealer;
    }

    String openSession(Visit visit, ProtocolVersion version, RawJson initialize) {
        String name = Peer.name(initialize.get("clientInfo"));
        JsonText session = new ArrayText(List.of(
                RawJson.of(version.id()),
                name == null ? RawJson.NULL : RawJson.of(name),
                Ability.declare(Ability.in(initialize.get("capabilities")))));
        return sealer.sealToText(RawJson.of(session).toString(), context(visit));
    }

    Peer of(Message message, Exchange exchange, Visit visit) {
        String inHeader = exchange.header(Mcp.VERSION_HEADER);
        RawJson inBody = message.meta(Mcp.PROTOCOL_VERSION);
        if (inBody.isPresent() && !isLegacy(inBody.string())) {
            return modern(message, exchange, visit);
        }
        if (message.method().equals("initialize")) {
            return new Peer(ProtocolVersion.NEWEST_LEGACY, null, Set.of());
        }
        boolean claimsModern =
                ProtocolVersion.of(inHeader).filter(ProtocolVersion::isModern).isPresent();
        if (message.isRequest() && (claimsModern || message.method().equals("server/discover"))) {
            return modern(message, exchange, visit);
        }
        return legacy(exchange, visit);
    }

    /** A client need not have a session: it then goes by its headers. */
    Peer legacy(Exchange exchange, Visit visit) {
        String inHeader = exchange.header(Mcp.VERSION_HEADER);
        ProtocolVersion stated = inHeader == null ? null : supported(inHeader);
        String sessionId = exchange.header(Mcp.SESSION_HEADER);
        if (sessionId == null) {
            return new Peer(requireNonNullElse(stated, ProtocolVersion.V2025_03_26), userAgent(exchange), Set.of());
        }
        return opened.get(
                new SessionKey(sessionId, visit.user().id(), visit.mount().name()), key -> open(sessionId, visit));
    }

    private Peer open(String sessionId, Visit visit) {
        String session = sealer.openText(sessionId, context(visit))
                .orElseThrow(() -> RpcException.refused(404, "The session is not known. Initialize again."));
        List<RawJson> said = RawJson.trusted(session).elements();
        return new Peer(
                supported(requireNonNull(said.get(0).string())),
                said.get(1).string(),
                sessionId,
                Ability.in(said.get(2)),
                new Preferences());
    }

    private static Peer modern(Message message, Exchange exchange, Visit visit) {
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
        headers.requireFor(message.method(), message.params());
        String name = Peer.name(message.meta(Mcp.CLIENT_INFO));
        return new Peer(
                version,
                name != null ? name : userAgent(exchange),
                visit.exposed().isEmpty() ? Set.of() : Ability.in(message.meta(Mcp.CLIENT_CAPABILITIES)));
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
        return String.join("\n", "session", visit.user().id(), visit.mount().name());
    }
}
