package dev.sluice.server.mcp;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;

/**
 * One JSON-RPC message from a client.
 *
 * @param id absent in a notification
 * @param method empty in a response
 * @param params the whole of a response
 */
record Message(RawJson id, String method, RawJson params) {
    static Message of(RawJson json) {
        if (!Rpc.hasVersion(json)) {
            throw invalid("A message must be an object with \"jsonrpc\":\"2.0\".");
        }
        String method = json.get("method").string();
        if (!json.get("method").isPresent()
                && (json.get("result").isPresent() || json.get("error").isPresent())) {
            return new Message(RawJson.ABSENT, "", json);
        }
        if (method == null) {
            throw invalid("The method must be a string.");
        }
        if (json.get("id").isPresent() && !isId(json.get("id"))) {
            throw invalid("The id must be a string or an integer.");
        }
        RawJson params = json.get("params");
        if (!isObjectOrNull(params) || !isObjectOrNull(params.get(Mcp.META))) {
            throw invalid("The params, and their _meta, must be objects.");
        }
        if (!json.get("id").isPresent() && !method.startsWith("notifications/")) {
            throw invalid("A request needs an id.");
        }
        return new Message(json.get("id"), method, params);
    }

    /** The id to answer under, even if the message is not valid. */
    static RawJson idOf(RawJson json) {
        return isId(json.get("id")) ? json.get("id") : RawJson.NULL;
    }

    boolean isRequest() {
        return id.isPresent();
    }

    boolean isResponse() {
        return !isRequest() && method.isEmpty();
    }

    RawJson meta(String key) {
        return params.get(Mcp.META).get(key);
    }

    private static boolean isId(RawJson id) {
        return id.isString() || id.isInteger();
    }

    private static boolean isObjectOrNull(RawJson value) {
        return value.isObject() || value.isNull();
    }

    private static RpcException invalid(String why) {
        return RpcException.refused(400, why);
    }
}
