package dev.sluice.core.mcp;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.json.Template;

/** JSON-RPC envelopes. */
public final class Rpc {
    private static final Template REQUEST = envelope("\"id\":?,\"method\":?,\"params\":?");
    private static final Template NOTIFICATION = envelope("\"method\":?,\"params\":?");
    private static final Template RESULT = envelope("\"id\":?,\"result\":?");
    private static final Template ERROR = envelope("\"id\":?,\"error\":?");

    private Rpc() {}

    public static boolean hasVersion(RawJson message) {
        return "2.0".equals(message.get("jsonrpc").string());
    }

    public static JsonText request(JsonText id, String method, JsonText params) {
        return REQUEST.with(id, RawJson.of(method), params);
    }

    public static JsonText notification(String method, JsonText params) {
        return NOTIFICATION.with(RawJson.of(method), params);
    }

    public static JsonText result(JsonText id, JsonText result) {
        return RESULT.with(id, result);
    }

    public static JsonText error(JsonText id, RpcException error) {
        return ERROR.with(id, error.toJson());
    }

    private static Template envelope(String members) {
        return new Template("{\"jsonrpc\":\"2.0\"," + members + "}");
    }
}
