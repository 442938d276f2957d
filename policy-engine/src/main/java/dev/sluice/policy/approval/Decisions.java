package dev.sluice.policy.approval;

import dev.sluice.core.call.Stage;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Lets repeated calls wait for a decision, whichever process records it. */
final class Decisions {
    private final Revisions revisions;
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

    private record Waiter(String requestId, CompletableFuture<Void> woken) {}

    Decisions(Revisions revisions) {
        this.revisions = revisions;
        revisions.onChange(change -> waiters.stream()
                .filter(waiter -> change.affects(Change.Kind.APPROVAL, waiter.requestId))
                .forEach(waiter -> waiter.woken.complete(null)));
    }

    /** Completes if the time runs out. Fails with {@link StaleException} if the request changes after that revision. */
    CompletableFuture<Void> await(String requestId, long revision, Duration patience) {
        Waiter waiter = new Waiter(requestId, new CompletableFuture<>());
        waiters.add(waiter);
        CompletableFuture<Boolean> changed = waiter.woken
                .thenApply(woken -> true)
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
        // The first look closes the gap before the waiter was noted. The second leaves the store's thread, caught up.
        return revisions
                .confirm(revision)
                .thenCompose(current -> changed)
                .thenCompose(decided -> decided ? revisions.confirm(revision) : Stage.PROCEED)
                .whenComplete((waited, failure) -> waiters.remove(waiter));
    }
}
