package dev.sluice.core.mcp;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;

/** JSON-RPC envelopes. */
public final class Rpc {
    private static final RawJson VERSION = RawJson.of("2.0");

    private Rpc() {}

    public static boolean hasVersion(RawJson message) {
        return "2.0".equals(message.get("jsonrpc").string());
    }

    public static JsonText request(JsonText id, String method, JsonText params) {
        return envelope().put("id", id).put("method", method).put("params", params);
    }

    public static JsonText notification(String method, JsonText params) {
        return envelope().put("method", method).put("params", params);
    }

    public static JsonText result(JsonText id, JsonText result) {
        return envelope().put("id", id).put("result", result);
    }

    public static JsonText error(JsonText id, RpcException error) {
        return envelope().put("id", id).put("error", error.toJson());
    }

    private static ObjectText envelope() {
        return new ObjectText().put("jsonrpc", VERSION);
    }
}
