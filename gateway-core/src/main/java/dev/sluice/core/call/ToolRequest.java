package dev.sluice.core.call;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.RpcException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client's {@code tools/call}, checked for shape.
 *
 * @param arguments an object
 * @param params all of them, for what Sluice passes on without reading
 * @param client what the client calls itself
 * @param headers null unless the client's revision mirrors arguments in headers
 */
public record ToolRequest(
        String name,
        RawJson arguments,
        RawJson params,
        @Nullable String client,
        @Nullable MirroredHeaders headers) {

    /** What Sluice writes anew, and what would continue or defer a call outside this path. */
    private static final Set<String> NOT_PASSED_ON =
            Set.of("name", "arguments", Mcp.META, "task", "inputResponses", "requestState");

    public static ToolRequest of(RawJson params, @Nullable String client, @Nullable MirroredHeaders headers) {
        String name = params.get("name").string();
        RawJson arguments = params.get("arguments");
        if (name == null) {
            throw RpcException.invalidParams("params.name must be a string.");
        }
        if (!arguments.isNull() && !arguments.isObject()) {
            throw RpcException.invalidParams("params.arguments must be an object.");
        }
        params.members().keySet().forEach(ToolRequest::refuseLookAlike);
        return new ToolRequest(name, arguments.isNull() ? RawJson.EMPTY_OBJECT : arguments, params, client, headers);
    }

    /** Some parsers, Go's among them, match keys without regard to case, and would run {@code Name} for {@code name}. */
    private static void refuseLookAlike(String key) {
        if (!NOT_PASSED_ON.contains(key) && NOT_PASSED_ON.stream().anyMatch(key::equalsIgnoreCase)) {
            throw RpcException.invalidParams(
                    "params.%s differs from a protocol field only in letter case.".formatted(key));
        }
    }

    public RawJson progressToken() {
        return params.get(Mcp.META).get(Mcp.PROGRESS_TOKEN);
    }

    /** The arguments go as the very bytes that policy saw. */
    JsonText upstreamParams(String tool, RawJson checkedArguments, RawJson upstreamId) {
        ObjectText meta = ObjectText.copyOf(
                params.get(Mcp.META), key -> key.startsWith(Mcp.HOP_PREFIX) || key.equals(Mcp.PROGRESS_TOKEN));
        if (!progressToken().isNull()) {
            meta.put(Mcp.PROGRESS_TOKEN, upstreamId);
        }
        ObjectText upstream = ObjectText.copyOf(params, NOT_PASSED_ON::contains)
                .put("name", tool)
                .put("arguments", checkedArguments);
        return meta.isEmpty() ? upstream : upstream.put(Mcp.META, meta);
    }
}
