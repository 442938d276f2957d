package dev.sluice.core.upstream;

import dev.sluice.core.connector.Rejection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a handshake agreed. Many servers, Snowflake among them, may give no id. */
record Session(@Nullable String id, @Nullable String protocolVersion) {
    static final Session NONE = new Session(null, null);

    private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[!-~]{1,4096}");

    static Session of(@Nullable String id, @Nullable String protocolVersion) {
        return new Session(ifFit(id), ifFit(protocolVersion));
    }

    /** The specification says 404, and widely used servers say 400. Either way the request did not run. */
    boolean isLost(Rejection rejection) {
        return id != null
                && (rejection.status() == 404
                        || (rejection.status() == 400
                                && rejection.message().toLowerCase(Locale.ROOT).contains("session")));
    }

    private static @Nullable String ifFit(@Nullable String value) {
        return value != null && FIT_FOR_A_HEADER.matcher(value).matches() ? value : null;
    }
}
