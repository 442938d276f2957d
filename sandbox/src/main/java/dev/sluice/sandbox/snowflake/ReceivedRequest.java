package dev.sluice.sandbox.snowflake;

import java.util.Map;

/** An HTTP request as the sandbox got it. Headers are looked up in any letter case. */
public record ReceivedRequest(String method, String path, Map<String, String> headers, String body) {
    @Override
    public String toString() {
        return method + " " + path;
    }
}
