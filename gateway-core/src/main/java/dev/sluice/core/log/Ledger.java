package dev.sluice.core.log;

import java.util.concurrent.CompletableFuture;

/** The writing side of the call log. No method blocks; one thread commits whatever is queued. */
public interface Ledger {
    /**
     * In one transaction, confirms the revision and writes the call's row. Only then may the call be sent.
     *
     * @return the call's id, on the caller's event loop; or {@link dev.sluice.core.change.StaleException}, and then no
     *     row was written; or any other failure, which may leave a row that ends as {@code unavailable}
     */
    CompletableFuture<Long> admit(CallEntry entry, long revision);

    /** Rides in the next batch, and is kept for later ones if the store is down. */
    void settle(long id, CallEnding ending);

    /** Queues a refusal's row, and returns its id at once. */
    long refuse(CallEntry entry, CallEnding ending);

    /** Counts one more refusal in that row. */
    void repeat(long id);
}
