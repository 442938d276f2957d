package dev.sluice.auth.connect;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who a browser has proved to be, in a form that a cookie or a ticket can hold.
 *
 * @param idpGroups those of a JWT; with any other proof, the stored groups count
 * @param receipt for the token or the session that proved it; null after a one-use connect link
 */
public record Visitor(
        String userId,
        Proof proof,
        Set<String> idpGroups,
        @Nullable String receipt) {
    public enum Proof {
        SESSION,
        /** A session that a one-use sign-in link started. */
        INVITATION,
        PERSONAL_TOKEN,
        JWT,
        CLIENT_TOKEN,
        CONNECT_LINK;

        public boolean isSession() {
            return this == SESSION || this == INVITATION;
        }
    }
}
