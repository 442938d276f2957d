package dev.sluice.core.vault;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.identity.User;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import dev.sluice.core.trace.Trace;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The credentials that people have consented to. Refreshes have an executor of their own, so that a slow token endpoint
 * holds up nobody who does not need it.
 */
record Consents(Grants grants, InstantSource clock, Executor storeWork, Executor outboundWork) {
    CompletableFuture<Held> held(
            User user, Server server, OAuthSettings oauth, @Nullable Credential rejected, Trace trace) {
        GrantKey key = new GrantKey(user.id(), server.name());
        return CompletableFuture.supplyAsync(() -> grants.read(key, oauth), storeWork)
                .thenCompose(stored -> stored.isEmpty() || stored.get().isFresh(clock.instant(), rejected)
                        ? completedFuture(stored)
                        : trace.during("refresh", refreshed(stored.get(), server, oauth, rejected)))
                .thenApply(grant -> grant
                        // The match may have been tightened since the user connected.
                        .filter(found -> oauth.userMatch()
                                .allows(user, found.stored().login().user()))
                        .map(Grant::held)
                        .orElse(Held.NOT_CONNECTED));
    }

    private CompletableFuture<Optional<Grant>> refreshed(
            Grant due, Server server, OAuthSettings oauth, @Nullable Credential rejected) {
        return Futures.recover(
                CompletableFuture.supplyAsync(
                        () -> grants.refreshed(due.stored().key(), server, oauth, rejected), outboundWork),
                ProblemException.class,
                failure -> isStillGood(due, rejected) ? completedFuture(Optional.of(due)) : failedFuture(failure));
    }

    /** A refresh starts early, so when it fails the old token may have time left. */
    private boolean isStillGood(Grant grant, @Nullable Credential rejected) {
        return !grant.tokens().areExpired(clock.instant())
                && !grant.held().require().equals(rejected);
    }
}
