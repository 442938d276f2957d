package dev.sluice.policy.approval;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Blocks. Every write is fully synced. */
public interface ApprovalStore {
    /** Followed by the request's id, this is the key of a one-use grant's tally. */
    String TALLY_PREFIX = "grant:";

    /** Runs the work in one transaction, while no other such transaction runs in any process. */
    <T> T atomically(Supplier<T> work);

    void add(StoredRequest request, byte[] sealedArguments);

    Optional<StoredRequest> find(String id);

    Optional<byte[]> sealedArguments(String id);

    /** The user's pending, approved and denied requests that have neither expired nor been spent, newest first. */
    List<StoredRequest> open(String userId, Instant now);

    /**
     * Everybody's requests, newest first, from after the one with that id.
     *
     * @param openAt if given, only those that are then pending, or approved and unspent
     */
    List<StoredRequest> page(@Nullable Instant openAt, @Nullable String afterId, int limit);

    /** Moves the revision. */
    void rule(String id, StoredRequest.State state, StoredRequest.Ruling ruling, Instant expiresAt);

    /** Those that are still stored as pending, though they have expired. */
    List<StoredRequest> lapsed(Instant now);

    /** Returns how many. */
    int deleteExpiredBefore(Instant cutoff);
}
