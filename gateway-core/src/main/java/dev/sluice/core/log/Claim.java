package dev.sluice.core.log;

import java.time.Duration;
import java.time.Instant;

/**
 * Something that a call uses up: a grant, a turn under a limit, some budget. The admit transaction takes all of a
 * call's claims or none, one call after another across all replicas.
 *
 * <p>The store keeps a tally under each key, a few numbers whose meaning is the claim's own. The methods may run on the
 * store's thread, perhaps more than once: they must be quick, and must not change the array they are given.
 */
public interface Claim {
    long[] EMPTY = {};

    String key();

    /** After this long without a change, the tally is forgotten and reads as empty. */
    Duration keepFor();

    /**
     * The tally with this call counted.
     *
     * @throws RuntimeException to refuse the call with: a problem, or a stale decision that must be made again
     */
    long[] take(long[] tally, Admission admission);

    /** Whether {@link #settle} has anything to do for a call that ended so. */
    default boolean settles(Settlement settlement) {
        return false;
    }

    /** The tally once the call has ended. Not called if the process dies first. */
    default long[] settle(long[] tally, Settlement settlement) {
        return tally;
    }

    interface Admission {
        long callId();

        Instant now();

        /** Looks up an earlier call, which costs a query. */
        Outcome outcomeOf(long callId);

        /** Those of the calls, given oldest first, that a dead process has not left behind. It costs a query for each process. */
        long[] withoutOrphans(long[] callIds);

        Instant startOf(long callId);
    }
}
