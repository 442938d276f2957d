package dev.sluice.auth.ticket;

import java.time.Instant;
import java.util.Optional;

/** Blocks. */
public interface TicketStore {
    /** Also clears away tickets that have expired. */
    void put(String hash, byte[] sealed, Instant expiresAt);

    /** Removes the ticket and returns it, unless it has expired. Of callers that race, one gets it. */
    Optional<byte[]> take(String hash, Instant now);
}
