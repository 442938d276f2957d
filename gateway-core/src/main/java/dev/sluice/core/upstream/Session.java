package dev.sluice.core.upstream;

import dev.sluice.core.connector.Rejection;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a handshake agreed. Many servers, Snowflake among them, may give no id. */
record Session(@Nullable String id, @Nullable String protocolVersion) {
    static final Session NONE = new Session(null, null);

    private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[!-~]{1,4096}");

    /** Whole messages only: an error that merely mentions a session may come from a tool that ran. */
    private static final Pattern NO_SUCH_SESSION = Pattern.compile(
            "(?i)(bad request: )?((no valid|invalid|unknown|expired)( or missing)? session( id)?( provided)?|session (not found|expired)|server not initialized)\\.?");

    static Session of(@Nullable String id, @Nullable String protocolVersion) {
        return new Session(ifFit(id), ifFit(protocolVersion));
    }

    /** The specification says 404, and widely used servers say 400. Either way the request did not run. */
    boolean isLost(Rejection rejection) {
        return id != null
                && (rejection.status() == 404
                        || (rejection.status() == 400
                                && NO_SUCH_SESSION.matcher(rejection.message()).matches()));
    }

    private static @Nullable String ifFit(@Nullable String value) {
        return value != null && FIT_FOR_A_HEADER.matcher(value).matches() ? value : null;
    }
}
