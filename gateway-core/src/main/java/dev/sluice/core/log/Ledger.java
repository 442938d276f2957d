package dev.sluice.core.log;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The writing side of the call log. No method blocks; one thread commits whatever is queued. */
public interface Ledger {
    /**
     * In one transaction, confirms the revision, takes the claims and writes the call's row. Only then may the call be sent.
     *
     * @return the call's id, on the caller's event loop; or {@link dev.sluice.core.change.StaleException} or a claim's refusal, and then no
     *     row was written; or any other failure, which may leave a row that ends as {@code unavailable}
     */
    CompletableFuture<Long> admit(CallEntry entry, long revision, List<Claim> claims);

    /** Rides in the next batch, and is kept for later ones if the store is down. */
    void settle(Settlement settlement, List<Claim> claims);

    /** Queues a refusal's row, and returns its id at once. */
    long refuse(CallEntry entry, CallEnding ending);

    /** Counts one more refusal in that row. */
    void repeat(long id);
}
