package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.ToolResults;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The results that Sluice writes itself, and what it takes to fit any result to its client's era. */
final class Results {
    private static final Set<String> RESTATED = Set.of("resultType", "ttlMs", "cacheScope", Mcp.META);

    private Results() {}

    static JsonText initialize(Visit visit, ProtocolVersion agreed) {
        return new ObjectText()
                .put("protocolVersion", agreed.id())
                .put("capabilities", capabilities(visit))
                .put("serverInfo", Product.INFO);
    }

    static JsonText discover(Visit visit) {
        return uncached(RawJson.of(new ObjectText()
                .put("supportedVersions", ProtocolVersion.all())
                .put("capabilities", capabilities(visit))));
    }

    static JsonText tools(Peer peer, List<JsonText> tools) {
        List<JsonText> fitted = peer.version().isModern()
                ? tools
                : tools.stream().map(Results::forLegacyClient).toList();
        return cacheable(peer, RawJson.of(new ObjectText().put("tools", new ArrayText(fitted))));
    }

    /** The members are passed as the bytes they came in. */
    static JsonText of(Peer peer, Operation operation, RawJson result) {
        RawJson answer = operation == Operation.TOOL ? result : unlessRefused(result);
        if (operation == Operation.RESOURCE) {
            return cacheable(peer, answer);
        }
        return peer.version().isModern() ? typed(answer, "complete") : answer;
    }

    /** Only a tool's result can say that it failed. For other methods, Sluice's own word becomes an error. */
    static RawJson unlessRefused(RawJson result) {
        RawJson meta = result.get(Mcp.META);
        if (meta.get(ToolResults.REASON).isPresent()
                || meta.get(ToolResults.APPROVAL_STATUS).isPresent()) {
            throw new RpcException(200, RpcException.INTERNAL_ERROR, ToolResults.text(result), meta);
        }
        return result;
    }

    static JsonText cacheable(Peer peer, RawJson result) {
        return peer.version().isModern() ? uncached(result) : result;
    }

    static JsonText inputRequired(Map<String, RawJson> asked, String state) {
        ObjectText requests = new ObjectText();
        asked.forEach((key, request) -> requests.put(
                key,
                new ObjectText()
                        .put("method", request.get("method"))
                        .put("params", ObjectText.copyOf(request.get("params"), Mcp.ELICITATION_ID::equals))));
        return typed(RawJson.EMPTY_OBJECT, "input_required")
                .put("inputRequests", requests)
                .put("requestState", state);
    }

    /** They follow the entry and not the upstream, which cannot be asked before the user has connected. */
    private static JsonText capabilities(Visit visit) {
        ObjectText capabilities = new ObjectText().put("tools", new ObjectText().put("listChanged", true));
        visit.exposed().stream().sorted().forEach(feature -> {
            switch (feature) {
                case PROMPTS -> capabilities.put("prompts", new ObjectText().put("listChanged", true));
                case RESOURCES ->
                    capabilities.put(
                            "resources",
                            new ObjectText().put("listChanged", true).put("subscribe", true));
                case COMPLETION -> capabilities.put("completions", RawJson.EMPTY_OBJECT);
                case LOGGING -> capabilities.put("logging", RawJson.EMPTY_OBJECT);
                case ELICITATION, SAMPLING, ROOTS -> {}
            }
        });
        return capabilities;
    }

    /** A legacy client rejects the whole list over one output schema that is not an object's. */
    private static JsonText forLegacyClient(JsonText tool) {
        RawJson entry = RawJson.of(tool);
        return "object".equals(entry.get("outputSchema").get("type").string())
                ? entry
                : ObjectText.copyOf(entry, "outputSchema"::equals);
    }

    /** What Sluice filters differs by user, and a change of policy holds from the next request. */
    private static JsonText uncached(RawJson result) {
        return typed(result, "complete").put("ttlMs", 0).put("cacheScope", "private");
    }

    private static ObjectText typed(RawJson result, String type) {
        return ObjectText.copyOf(result, RESTATED::contains)
                .put("resultType", type)
                .put(
                        Mcp.META,
                        ObjectText.copyOf(result.get(Mcp.META), Mcp.SERVER_INFO::equals)
                                .put(Mcp.SERVER_INFO, Product.INFO));
    }
}
