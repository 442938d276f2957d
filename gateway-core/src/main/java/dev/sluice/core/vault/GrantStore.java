package dev.sluice.core.vault;

import java.time.Duration;
import java.util.Optional;

/** Every write is fully synced before it returns. Writes that take a version do nothing if it is no longer current. */
public interface GrantStore {
    Optional<StoredGrant> find(GrantKey key);

    /**
     * Adds the grant or replaces the user's earlier one, and moves the revision.
     *
     * @return false, changing nothing, if another user has a grant for the same upstream user at the same upstream, on
     *     whichever server
     * @throws ProblemException if all of the server's tokens were revoked since {@link StoredGrant#connectedAt()}
     */
    boolean connect(StoredGrant grant);

    /** Takes the sole right to refresh, unless somebody holds it and their time is not up. */
    boolean lease(GrantKey key, String version, Duration duration);

    void release(GrantKey key, String version);

    /** Saves refreshed tokens and ends the lease. The revision stays: an old token is noticed when it is refused. */
    boolean replaceTokens(GrantKey key, String version, String newVersion, byte[] sealedTokens);

    /** Deletes the grant and moves the revision. */
    void end(GrantKey key, String version);
}
