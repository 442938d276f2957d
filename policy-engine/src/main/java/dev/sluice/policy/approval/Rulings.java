package dev.sluice.policy.approval;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.User;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Remembers each user's windows and denials, so that the calls in a window need not each read the store. Only a ruling
 * changes those, and a ruling moves the revision that admission confirms. One-use grants are spent without one.
 */
final class Rulings {
    private final Memo<User, List<ApprovalRequest>> ruled = new Memo<>(1_000);
    private final ApprovalQueue queue;
    private final Executor storeWork;

    Rulings(ApprovalQueue queue, Revisions revisions, Executor storeWork) {
        this.queue = queue;
        this.storeWork = storeWork;
        revisions.onChange(change -> {
            if (change.kind() == Change.Kind.APPROVAL || change.kind() == Change.Kind.EVERYTHING) {
                ruled.evictIf(anybody -> true);
            }
        });
    }

    CompletableFuture<List<ApprovalRequest>> windowsAndDenialsOf(User user) {
        return ruled.get(
                user,
                requests -> requests.stream().noneMatch(queue::hasExpired),
                () -> CompletableFuture.supplyAsync(
                        () -> queue.openOf(user).stream()
                                .filter(Rulings::isWindowOrDenial)
                                .toList(),
                        storeWork));
    }

    private static boolean isWindowOrDenial(ApprovalRequest request) {
        return request.state() == StoredRequest.State.DENIED
                || (request.state() == StoredRequest.State.APPROVED
                        && request.details().terms().window() != null);
    }
}
