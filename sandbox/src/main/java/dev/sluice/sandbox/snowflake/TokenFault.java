package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Json;
import java.io.IOException;
import java.util.Locale;

/** A way for the token endpoint to fail a request. */
public enum TokenFault {
    /** Also what a network policy's block looks like. */
    INVALID_CLIENT("This is an invalid client."),
    INVALID_GRANT("The provided grant or refresh token is invalid."),
    INVALID_REQUEST("The request is invalid."),
    UNSUPPORTED_GRANT_TYPE("The grant type is not supported."),
    /** HTTP 503 with an HTML page from a load balancer. */
    UNAVAILABLE("");

    private final String message;

    TokenFault(String message) {
        this.message = message;
    }

    void send(Exchange exchange) throws IOException {
        if (this == UNAVAILABLE) {
            exchange.sendUnavailable();
        } else {
            exchange.send(
                    400,
                    Json.object(
                            "data",
                            null,
                            "message",
                            message,
                            "code",
                            null,
                            "success",
                            false,
                            "error",
                            name().toLowerCase(Locale.ROOT)));
        }
    }
}
