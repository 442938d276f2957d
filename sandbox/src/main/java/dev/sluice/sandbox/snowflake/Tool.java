package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a tool does when it is called. */
interface Tool {
    /** Gives the {@code result} of the call, or throws a {@link Failure}. */
    ObjectNode call(Caller caller, JsonNode arguments);

    static ObjectNode text(String text) {
        ObjectNode result = Json.object();
        result.putArray("content").add(Json.object("type", "text", "text", text));
        return result.put("isError", false);
    }

    static String required(JsonNode arguments, String name) {
        String value = Json.text(arguments, name);
        if (value.isBlank()) {
            throw new Failure("The argument '" + name + "' is required and must be a string.");
        }
        return value;
    }

    /** Becomes a result with {@code isError}. */
    final class Failure extends RuntimeException {
        Failure(String detail) {
            super(detail);
        }
    }
}
