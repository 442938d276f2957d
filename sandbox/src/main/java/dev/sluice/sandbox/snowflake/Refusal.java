package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Json;
import tools.jackson.databind.JsonNode;

/** An HTTP failure with one of Snowflake's six-digit codes. */
final class Refusal extends RuntimeException {
    final int status;
    final String code;

    Refusal(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    JsonNode body() {
        return Json.object("code", code, "message", getMessage());
    }
}
