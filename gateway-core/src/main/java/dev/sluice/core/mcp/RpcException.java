package dev.sluice.core.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;

/** A JSON-RPC error, with the HTTP status that it travels under when it is the whole reply. */
public final class RpcException extends RuntimeException {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;
    public static final int HEADER_MISMATCH = -32020;
    public static final int RESOURCE_NOT_FOUND = -32002;
    public static final int MISSING_CAPABILITY = -32021;
    public static final int UNSUPPORTED_VERSION = -32022;

    private final int status;
    private final int code;
    private final JsonText data;

    public RpcException(int status, int code, String message) {
        this(status, code, message, RawJson.ABSENT);
    }

    public RpcException(int status, int code, String message, JsonText data) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.data = data;
    }

    /** Refuses the HTTP request as a whole. */
    public static RpcException refused(int status, String message) {
        return new RpcException(status, INVALID_REQUEST, message);
    }

    public static RpcException invalidParams(String message) {
        return new RpcException(200, INVALID_PARAMS, message);
    }

    public static RpcException headerMismatch(String message) {
        return new RpcException(400, HEADER_MISMATCH, message);
    }

    public int status() {
        return status;
    }

    public int code() {
        return code;
    }

    /** The same error, with the message and the data of that error object. */
    public RpcException reworded(RawJson error) {
        return new RpcException(
                status, code, requireNonNullElse(error.get("message").string(), ""), error.get("data"));
    }

    public JsonText toJson() {
        ObjectText error = new ObjectText().put("code", code).put("message", requireNonNull(getMessage()));
        return data instanceof RawJson raw && raw.isNull() ? error : error.put("data", data);
    }
}
