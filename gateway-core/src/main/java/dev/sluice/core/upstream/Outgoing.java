package dev.sluice.core.upstream;

import dev.sluice.core.config.Values;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.Rpc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request in the words of one era, with the headers that only it needs. */
record Outgoing(RawJson id, JsonText message, Map<String, String> headers) {
    /** Opens a legacy server's stream. */
    static final Outgoing GET = new Outgoing(RawJson.ABSENT, Transport.Post.NO_BODY, Map.of());

    static Outgoing of(Link link, RawJson id, String method, JsonText params) {
        return link.session().modern()
                ? modern(link.target(), id, method, RawJson.of(params), List.of(), null)
                : new Outgoing(id, Rpc.request(id, method, params), Map.of());
    }

    /** It describes Sluice, not the client, and its headers repeat what is sent, not what was received. */
    static Outgoing modern(
            Target target,
            RawJson id,
            String method,
            RawJson params,
            List<MirroredHeaders.Parameter> mirrored,
            @Nullable LogLevel logLevel) {
        ObjectText meta = ObjectText.copyOf(params.get(Mcp.META), key -> false)
                .put(Mcp.PROTOCOL_VERSION, ProtocolVersion.V2026_07_28.id())
                .put(Mcp.CLIENT_CAPABILITIES, Ability.declare(target.abilities()))
                .put(Mcp.CLIENT_INFO, Product.INFO);
        if (logLevel != null) {
            meta.put(Mcp.LOG_LEVEL, Values.label(logLevel));
        }
        return new Outgoing(
                id,
                Rpc.request(
                        id, method, ObjectText.copyOf(params, Mcp.META::equals).put(Mcp.META, meta)),
                MirroredHeaders.of(method, params, mirrored));
    }
}
