package dev.sluice.core.upstream;

import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ProtocolVersion;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a handshake agreed. Many servers, Snowflake among them, may give no id, and a modern one needs no handshake.
 *
 * @param offers what a legacy server declared of the capabilities that {@link #offers(String)} is asked about
 */
record Session(@Nullable String id, @Nullable String protocolVersion, boolean modern, Set<String> offers) {
    static final Session NONE = new Session(null, null, false, Set.of());
    static final Session MODERN = new Session(null, ProtocolVersion.V2026_07_28.id(), true, Set.of());

    private static final List<String> OF_INTEREST = List.of(
            "/logging", "/tools/listChanged", "/prompts/listChanged", "/resources/listChanged", "/resources/subscribe");
    private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[!-~]{1,4096}");

    /** Whole messages only: an error that merely mentions a session may come from a tool that ran. */
    private static final Pattern NO_SUCH_SESSION = Pattern.compile(
            "(?i)(bad request: )?((no valid|invalid|unknown|expired)( or missing)? session( id)?( provided)?|session (not found|expired)|server not initialized)\\.?");

    static Session agreed(@Nullable String id, RawJson result) {
        JsonNode capabilities = result.get("capabilities").tree();
        return new Session(
                ifFit(id),
                ifFit(result.get("protocolVersion").string()),
                false,
                OF_INTEREST.stream()
                        .filter(pointer -> capabilities.at(pointer).isObject()
                                || capabilities.at(pointer).booleanValue(false))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    boolean offers(String pointer) {
        return offers.contains(pointer);
    }

    /** The specification says 404, and widely used servers say 400. Either way the request did not run. */
    boolean isLost(Rejection rejection) {
        return id != null
                && (rejection.status() == 404
                        || (rejection.status() == 400
                                && NO_SUCH_SESSION.matcher(rejection.message()).matches()));
    }

    /** Not sure enough to send the request again, but enough to start the next one afresh. */
    boolean mayBeLost(Rejection rejection) {
        return id != null
                && rejection.status() == 400
                && (rejection.message().isEmpty()
                        || rejection.message().toLowerCase(Locale.ROOT).contains("session"));
    }

    private static @Nullable String ifFit(@Nullable String value) {
        return value != null && FIT_FOR_A_HEADER.matcher(value).matches() ? value : null;
    }
}
