package dev.sluice.core.vault;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.HeaderAuth;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Finds the credential for a caller's request, without blocking. A warm one is answered inline. */
public final class Vault {
    private final Grants grants;
    private final InstantSource clock;
    private final Executor storeWork;
    private final Executor outboundWork;
    private final Memo<Key, Optional<Grant>> cache = new Memo<>(100_000);

    private record Key(GrantKey grant, String binding) {}

    /** Refreshes have an executor of their own, so that a slow token endpoint holds up nobody who does not need it. */
    public Vault(Grants grants, Revisions revisions, InstantSource clock, Executor storeWork, Executor outboundWork) {
        this.grants = grants;
        this.clock = clock;
        this.storeWork = storeWork;
        this.outboundWork = outboundWork;
        revisions.onChange(change -> {
            if (change.kind() == Change.Kind.GRANT || change.kind() == Change.Kind.EVERYTHING) {
                cache.evictIf(
                        key -> change.affects(Change.Kind.GRANT, key.grant().userId()));
            }
        });
    }

    /** Fails with {@link NotConnectedException} if the user has yet to consent. */
    public CompletableFuture<Credential> credential(Caller caller, Server server) {
        if (server.auth() instanceof OAuthSettings oauth) {
            return granted(caller.user(), server, oauth, null);
        }
        return completedFuture(
                server.auth() instanceof HeaderAuth header
                        ? new Credential(header, Login.UNKNOWN, false)
                        : Credential.NONE);
    }

    /** Replaces a credential that the upstream refused as expired. However many calls ask, it is refreshed once. */
    public CompletableFuture<Credential> renew(Caller caller, Server server, Credential rejected) {
        User user = caller.user();
        OAuthSettings oauth = (OAuthSettings) server.auth();
        // The first load may be one that was already under way, and knew nothing of the refusal.
        return granted(user, server, oauth, rejected)
                .thenCompose(
                        next -> next.equals(rejected) ? granted(user, server, oauth, rejected) : completedFuture(next));
    }

    private CompletableFuture<Credential> granted(
            User user, Server server, OAuthSettings oauth, @Nullable Credential rejected) {
        if (user.isAccount()) {
            return failedFuture(new ProblemException(Problem.refused(
                    Problem.Reason.NOT_CONNECTED,
                    "'%s' runs each call under a person's own login, and %s is a virtual account, which cannot consent."
                            .formatted(server.name(), user.name()),
                    "Use a person's token.")));
        }
        GrantKey key = new GrantKey(user.id(), server.name());
        return cache.get(
                        new Key(key, oauth.binding()),
                        cached -> cached.isEmpty() || cached.get().isFresh(clock.instant(), rejected),
                        () -> load(key, server, oauth, rejected))
                .thenApply(grant -> grant
                        // The match may have been tightened since the user connected.
                        .filter(found -> oauth.userMatch()
                                .allows(user, found.stored().login().user()))
                        .orElseThrow(NotConnectedException::new)
                        .credential());
    }

    private CompletableFuture<Optional<Grant>> load(
            GrantKey key, Server server, OAuthSettings oauth, @Nullable Credential rejected) {
        return CompletableFuture.supplyAsync(() -> grants.read(key, oauth), storeWork)
                .thenCompose(stored -> {
                    if (stored.isEmpty() || stored.get().isFresh(clock.instant(), rejected)) {
                        return completedFuture(stored);
                    }
                    return Futures.recover(
                            CompletableFuture.supplyAsync(
                                    () -> grants.refreshed(key, server, oauth, rejected), outboundWork),
                            ProblemException.class,
                            failure -> isStillGood(stored.get(), rejected)
                                    ? completedFuture(stored)
                                    : failedFuture(failure));
                });
    }

    /** A refresh starts early, so when it fails the old token may have time left. */
    private boolean isStillGood(Grant grant, @Nullable Credential rejected) {
        return !grant.tokens().areExpired(clock.instant())
                && !grant.credential().equals(rejected);
    }
}
