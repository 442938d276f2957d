package dev.sluice.auth.grant;

import dev.sluice.auth.bearer.TokenKind;
import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The access tokens of MCP clients. One that was seen before costs one hash and one cache lookup. */
public final class ClientTokenAuthenticator implements TokenKind {
    private static final int LENGTH = TokenIssuer.ACCESS_PREFIX.length() + 43;

    private final Memo<String, Known> cache = new Memo<>(100_000);
    private final ClientGrantStore store;
    private final Supplier<OAuthServerSettings> settings;
    private final InstantSource clock;
    private final Executor storeWork;

    private record Known(Caller caller, String clientId, Instant expiresAt) {}

    public ClientTokenAuthenticator(
            ClientGrantStore store,
            Supplier<OAuthServerSettings> settings,
            Revisions revisions,
            InstantSource clock,
            Executor storeWork) {
        this.store = store;
        this.settings = settings;
        this.clock = clock;
        this.storeWork = storeWork;
        revisions.onChange(change ->
                (change.kind() == Change.Kind.USER ? Change.EVERYTHING : change).evict(Change.Kind.TOKEN, cache));
    }

    @Override
    public boolean recognises(String token) {
        return token.length() == LENGTH && token.startsWith(TokenIssuer.ACCESS_PREFIX);
    }

    @Override
    public CompletableFuture<Caller> authenticate(String token) {
        String hash = Digests.sha256(token);
        return cache.get(
                        hash,
                        () -> CompletableFuture.supplyAsync(
                                () -> load(hash).orElseThrow(ClientTokenAuthenticator::ended), storeWork))
                .thenApply(known -> {
                    if (!stands(known)) {
                        throw ended();
                    }
                    return known.caller();
                });
    }

    @Override
    public String receipt(String token) {
        return Digests.sha256(token);
    }

    @Override
    public boolean honours(String receipt) {
        return load(receipt).filter(this::stands).isPresent();
    }

    private Optional<Known> load(String hash) {
        return store.find(hash)
                .filter(issued -> issued.kind() == ClientGrantStore.Kind.ACCESS)
                .map(issued -> {
                    ClientGrant grant = issued.grant();
                    Caller caller = new Caller(
                            grant.user(), Set.of(), Scope.MCP, "oauth:" + grant.clientName(), grant.server(), null);
                    return new Known(caller, grant.clientId(), issued.expiresAt());
                });
    }

    private boolean stands(Known known) {
        return clock.instant().isBefore(known.expiresAt()) && settings.get().allow(known.clientId());
    }

    private static AuthenticationException ended() {
        return new AuthenticationException(
                "The access token has expired or was revoked. Refresh it, or sign in again.");
    }
}
