package dev.sluice.server.mcp;

import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.mcp.ProtocolVersion;
import java.util.List;

/** The results that Sluice writes itself, and what the modern revision adds to every result. */
final class Results {
    private static final RawJson CAPABILITIES =
            RawJson.of(new ObjectText().put("tools", new ObjectText().put("listChanged", true)));

    private Results() {}

    static JsonText initialize(ProtocolVersion agreed) {
        return new ObjectText()
                .put("protocolVersion", agreed.id())
                .put("capabilities", CAPABILITIES)
                .put("serverInfo", Product.INFO);
    }

    static JsonText discover() {
        return uncached(
                new ObjectText().put("supportedVersions", ProtocolVersion.all()).put("capabilities", CAPABILITIES));
    }

    static JsonText tools(Peer peer, List<JsonText> tools) {
        ObjectText list = new ObjectText().put("tools", new ArrayText(tools));
        return peer.version().isModern() ? uncached(list) : list;
    }

    /** The members are passed as the bytes they came in. */
    static JsonText toolResult(Peer peer, RawJson result) {
        return peer.version().isModern()
                ? complete(
                        ObjectText.copyOf(result, name -> name.equals("resultType") || name.equals(Mcp.META)),
                        ObjectText.copyOf(result.get(Mcp.META), Mcp.SERVER_INFO::equals))
                : result;
    }

    /** What Sluice filters differs by user, and a change of policy holds from the next request. */
    private static JsonText uncached(ObjectText result) {
        return complete(result.put("ttlMs", 0).put("cacheScope", "private"), new ObjectText());
    }

    private static JsonText complete(ObjectText result, ObjectText meta) {
        return result.put("resultType", "complete").put(Mcp.META, meta.put(Mcp.SERVER_INFO, Product.INFO));
    }
}
