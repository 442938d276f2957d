package dev.sluice.core.connector;

import org.jspecify.annotations.Nullable;

/**
 * An upstream's refusal, with Sluice's credential already blanked out of it.
 *
 * @param status 200 for a JSON-RPC error
 * @param code the upstream's own code, or empty
 * @param message the upstream's own words, cut short, or empty
 */
public record Rejection(
        int status, String code, String message, @Nullable String retryAfter) {
    /** Ends a sentence with what the upstream said, if it said anything. */
    public String quoted() {
        String said = (code + " " + message).strip();
        return said.isEmpty() ? "." : " (" + said + ").";
    }

    public String whenToRetry() {
        return retryAfter != null && retryAfter.matches("[0-9]{1,6}")
                ? "Try again in " + retryAfter + " seconds."
                : "Wait a little and try again.";
    }
}
