package dev.sluice.policy.approval;

import dev.sluice.core.identity.User;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the approval queue.
 *
 * @param expiresAt until when it can be decided or, once approved, used
 * @param spent whether a call holds its one use
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record StoredRequest(
        String id,
        User requester,
        String server,
        String tool,
        State state,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Ruling ruling,
        boolean spent,
        byte[] sealedCase) {

    /** The last two follow from the grant's tally and from the time, whatever is stored. */
    public enum State {
        PENDING,
        APPROVED,
        DENIED,
        WITHDRAWN,
        REVOKED,
        USED,
        EXPIRED
    }

    /** Who last changed its state, and why. */
    public record Ruling(String by, Instant at, String reason) {}

    public State stateAt(Instant now) {
        if (spent) {
            return State.USED;
        }
        return (state == State.PENDING || state == State.APPROVED) && !now.isBefore(expiresAt) ? State.EXPIRED : state;
    }
}
