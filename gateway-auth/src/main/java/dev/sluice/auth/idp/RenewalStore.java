package dev.sluice.auth.idp;

import java.time.Duration;
import java.util.Optional;

/** Each user's refresh token at their identity provider, sealed. Blocks. */
public interface RenewalStore {
    /** Its version tells one sign-in from the next. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Leased(String userId, String version, byte[] sealed) {}

    /** Replaces the user's earlier one, and counts as tried now. */
    void put(String userId, byte[] sealed);

    /** One that was last tried that long ago or more. Nobody else gets it until it is released or the lease is up. */
    Optional<Leased> lease(Duration notTriedFor, Duration lease);

    void replace(Leased leased, byte[] sealed);

    void release(Leased leased);

    /** Deletes it and runs the action in one transaction, unless the user has signed in again since. */
    void end(Leased leased, Runnable alongside);
}
