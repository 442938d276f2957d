package dev.sluice.sandbox.snowflake;

import java.util.Set;

/** A way for the MCP endpoint to fail a request. */
public enum McpFault {
    INVALID_TOKEN(401, "390303", "Invalid OAuth access token."),
    EXPIRED_TOKEN(401, "390318", "OAuth access token expired"),
    INVALID_JWT(401, "390144", "JWT token is invalid."),
    NETWORK_POLICY_REQUIRED(401, "390432", "Fail : Network policy is required."),
    ADDRESS_BLOCKED(401, "390422", "Incoming request with IP 127.0.0.1 is not allowed to access Snowflake."),
    NO_USAGE(404, "002003", "MCP server AI.MCP.ANALYTICS does not exist or not authorized."),
    BAD_PAYLOAD(400, "390142", "Incoming request does not contain a valid payload."),
    RATE_LIMITED(429, "390505", "Too many requests."),
    /** An HTML page from a load balancer. */
    UNAVAILABLE(503, "", ""),
    /** The connection drops in the middle of an event. */
    CUT_OFF(200, "", "");

    private final int status;
    final String code;
    private final String message;

    McpFault(int status, String code, String message) {
        this.status = status;
        this.code = code;
        this.message = message;
    }

    Refusal refusal(Set<Quirk> quirks) {
        boolean forbidden = (this == EXPIRED_TOKEN && quirks.contains(Quirk.EXPIRED_TOKEN_AS_403))
                || (this == ADDRESS_BLOCKED && quirks.contains(Quirk.BLOCKED_ADDRESS_AS_403));
        McpFault worded =
                this == EXPIRED_TOKEN && quirks.contains(Quirk.EXPIRED_TOKEN_AS_INVALID) ? INVALID_TOKEN : this;
        return new Refusal(forbidden ? 403 : status, worded.code, worded.message);
    }
}
