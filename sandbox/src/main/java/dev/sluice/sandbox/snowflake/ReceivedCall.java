package dev.sluice.sandbox.snowflake;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An authenticated {@code tools/call}, noted before it runs. Headers are looked up in any letter case. */
public record ReceivedCall(String user, String role, String tool, JsonNode arguments, Map<String, String> headers) {
    @Override
    public String toString() {
        return tool + " by " + user + " as " + role;
    }
}
