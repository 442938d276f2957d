package dev.sluice.core.change;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * The store's revision, which moves with each {@link Change}.
 *
 * <p>Decisions are made from caches and checked afterwards: note {@link #known()}, decide, then have the store confirm
 * that revision, alone or as part of admitting the call. If it has moved, the caches have been told by then, and the
 * decision is made again.
 */
public interface Revisions {
    int MOST_ATTEMPTS = 10;

    /** Every listener has heard of every change up to this revision. */
    long known();

    /** Catches up with the store, then fails with {@link StaleException} if it is past {@code revision}. */
    CompletableFuture<Void> confirm(long revision);

    /** The listener is called on the store's thread and must be brief. */
    void onChange(Consumer<Change> listener);

    /** Makes a decision, which must confirm the revision it is given, and repeats it for as long as that is stale. */
    default <T> CompletableFuture<T> consistently(LongFunction<CompletableFuture<T>> decision) {
        return consistently(decision, MOST_ATTEMPTS);
    }

    private <T> CompletableFuture<T> consistently(LongFunction<CompletableFuture<T>> decision, int attempts) {
        return Futures.recover(
                Futures.attempt(() -> decision.apply(known())),
                StaleException.class,
                stale -> attempts > 1 ? consistently(decision, attempts - 1) : failedFuture(stale));
    }

    /** Brings the caches up to date, for work that would rather wait first than be repeated. */
    default CompletableFuture<Void> catchUp() {
        return Futures.recover(confirm(known()), StaleException.class, stale -> completedFuture(null));
    }
}
