package dev.sluice.core.vault;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.StandingAuth;
import dev.sluice.core.registry.TokenExchange;
import dev.sluice.core.registry.UpstreamAuth;
import dev.sluice.core.trace.Trace;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the credential for a caller's request, without blocking: their override if they have one, and otherwise what
 * the server's {@code auth} gives them. A warm one is answered inline, from one lookup.
 */
public final class Vault {
    private final BiFunction<User, Server, Optional<StandingAuth>> overrides;
    private final Consents consents;
    private final Mint mint;
    private final InstantSource clock;
    private final Executor storeWork;
    private final Memo<Key, Held> cache = new Memo<>(100_000);

    /**
     * The server counts by identity, so that what was found under one configuration never serves another.
     *
     * @param subject digests the token to exchange, so that its proceeds are used only while it is itself accepted
     */
    private record Key(User user, Server server, String subject) {
        static Key of(Caller caller, Server server) {
            Caller.Assertion assertion = server.auth() instanceof TokenExchange ? caller.assertion() : null;
            return new Key(
                    caller.user(),
                    server,
                    assertion == null ? "" : Digests.sha256(assertion.token().reveal()));
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && server == key.server
                    && user.equals(key.user)
                    && subject.equals(key.subject);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * user.hashCode() + System.identityHashCode(server)) + subject.hashCode();
        }
    }

    /** @param overrides may block, as {@link Overrides#find} does */
    public Vault(
            Grants grants,
            BiFunction<User, Server, Optional<StandingAuth>> overrides,
            Issuer issuer,
            Revisions revisions,
            InstantSource clock,
            Executor storeWork,
            Executor outboundWork) {
        this.overrides = overrides;
        this.consents = new Consents(grants, clock, storeWork, outboundWork);
        this.mint = new Mint(issuer, clock, storeWork, outboundWork);
        this.clock = clock;
        this.storeWork = storeWork;
        revisions.onChange(this::forget);
    }

    /** Fails with {@link NotConnectedException} if the user has yet to consent. */
    public CompletableFuture<Credential> credential(Caller caller, Server server) {
        return credential(caller, server, Trace.NONE);
    }

    /** The same, showing in the trace a refresh that this request sets off. */
    public CompletableFuture<Credential> credential(Caller caller, Server server, Trace trace) {
        return find(caller, server, null, trace);
    }

    /** Replaces a credential that the upstream refused as expired. However many calls ask, it is renewed once. */
    public CompletableFuture<Credential> renew(Caller caller, Server server, Credential rejected) {
        // The first load may be one that was already under way, and knew nothing of the refusal.
        return find(caller, server, rejected, Trace.NONE)
                .thenCompose(next ->
                        next.equals(rejected) ? find(caller, server, rejected, Trace.NONE) : completedFuture(next))
                .thenApply(next -> {
                    // The call is already in the log, under the login that it was admitted with.
                    if (!next.owner().equals(rejected.owner()) || !next.login().equals(rejected.login())) {
                        throw Refusals.replaced(server);
                    }
                    return next;
                });
    }

    private CompletableFuture<Credential> find(
            Caller caller, Server server, @Nullable Credential rejected, Trace trace) {
        return cache.get(
                        Key.of(caller, server),
                        held -> held.isFresh(clock.instant(), rejected),
                        () -> load(caller, server, rejected, trace))
                .thenApply(Held::require);
    }

    private CompletableFuture<Held> load(Caller caller, Server server, @Nullable Credential rejected, Trace trace) {
        return CompletableFuture.supplyAsync(() -> overrides.apply(caller.user(), server), storeWork)
                .thenCompose(override -> override.isPresent()
                        ? mint.standing(server, override.get(), caller.user().id(), rejected)
                        : byServersAuth(caller, server, rejected, trace));
    }

    private CompletableFuture<Held> byServersAuth(
            Caller caller, Server server, @Nullable Credential rejected, Trace trace) {
        if (server.auth() instanceof StandingAuth standing) {
            return mint.standing(server, standing, Credential.SHARED, rejected);
        }
        if (server.auth() instanceof UpstreamAuth.None) {
            return completedFuture(new Held(Credential.NONE, Instant.MAX));
        }
        if (caller.user().isAccount()) {
            throw Refusals.account(caller.user(), server);
        }
        return server.auth() instanceof TokenExchange exchange
                ? mint.exchange(caller, server, exchange)
                : consents.held(caller.user(), server, (OAuthSettings) server.auth(), rejected, trace);
    }

    /** The mint forgets first, or a caller could fetch a revoked token from it again. */
    private void forget(Change change) {
        switch (change.kind()) {
            case GRANT -> cache.evictIf(key -> key.user().id().equals(change.key()));
            case CONFIGURATION -> cache.evictIf(key -> true);
            case CREDENTIALS, EVERYTHING -> {
                mint.forget(change);
                cache.evictIf(key ->
                        change.affects(Change.Kind.CREDENTIALS, key.server().name()));
            }
            default -> {}
        }
    }
}
