package dev.sluice.auth.idp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.nimbusds.jose.jwk.JWK;
import dev.sluice.auth.bearer.TokenKind;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Units;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Accepts the JWTs of the configured providers. A verified token is remembered by its hash for as long as its lifetime,
 * its provider's entry and that provider's keys all stand.
 */
public final class JwtAuthenticator implements TokenKind {
    private static final int MAX_LENGTH = 16 * 1024;

    private final Memo<String, Verified> cache = new Memo<>(100_000);
    private final ProviderKeys signingKeys;
    private final Supplier<IdentityProviders> providers;
    private final UserStore users;
    private final Standings standings;
    private final InstantSource clock;
    private final Executor storeWork;

    private record Verified(
            Caller caller, Instant endsAt, IdentityProvider provider, SigningKeys source, List<JWK> keys) {
        boolean standsAt(Instant now) {
            return now.isBefore(endsAt) && source.areCurrent(keys, now);
        }
    }

    public JwtAuthenticator(
            Supplier<IdentityProviders> providers,
            UserStore users,
            Standings standings,
            Outbound outbound,
            Revisions revisions,
            InstantSource clock,
            Executor storeWork,
            Executor outboundWork) {
        this.providers = providers;
        this.users = users;
        this.standings = standings;
        this.clock = clock;
        this.storeWork = storeWork;
        this.signingKeys = new ProviderKeys(providers, outbound, clock, outboundWork);
        revisions.onChange(change -> {
            if (change.kind() == Change.Kind.USER || change.kind() == Change.Kind.EVERYTHING) {
                cache.evictIf(any -> true);
            }
        });
    }

    @Override
    public boolean recognises(String token) {
        return token.indexOf('.') > 0;
    }

    @Override
    public CompletableFuture<Caller> authenticate(String token) {
        if (token.length() > MAX_LENGTH) {
            return failedFuture(new AuthenticationException(
                    "The JWT is larger than the limit of %s.".formatted(Units.formatBytes(MAX_LENGTH))));
        }
        String hash = Digests.sha256(token);
        return cache.get(hash, verified -> verified.standsAt(clock.instant()), () -> verify(token))
                .thenCompose(verified -> {
                    // Checked last, since the entry may also change while the token is being verified.
                    if (providers.get().include(verified.provider())) {
                        return completedFuture(verified.caller());
                    }
                    cache.evict(hash);
                    return authenticate(token);
                });
    }

    @Override
    public String receipt(String token) {
        return fingerprint(Jwt.parse(token).issuerAmong(providers.get()));
    }

    @Override
    public boolean honours(String receipt) {
        return providers.get().byIssuer().values().stream()
                .map(JwtAuthenticator::fingerprint)
                .anyMatch(receipt::equals);
    }

    private CompletableFuture<Verified> verify(String token) {
        Jwt jwt = Jwt.parse(token);
        IdentityProvider provider = jwt.issuerAmong(providers.get());
        jwt.checkAudience(provider.audiences());
        Instant endsAt = jwt.checkLifetime(clock.instant());
        SigningKeys source = signingKeys.of(provider);
        return source.forKey(jwt.keyId())
                .thenApplyAsync(
                        keys -> {
                            jwt.checkSignature(keys);
                            return new Verified(caller(token, jwt, provider), endsAt, provider, source, keys);
                        },
                        storeWork);
    }

    private Caller caller(String token, Jwt jwt, IdentityProvider provider) {
        Identity identity = Identity.of(jwt.claims().getClaims(), provider);
        // An access token often has only a login, which must not replace the address that browser sign-in gave.
        Optional<User> known =
                provider.client() == null || Identity.hasAddress(jwt.claims().getClaims(), provider)
                        ? Optional.empty()
                        : users.findBySubject(provider.issuer(), identity.subject());
        User user = known.orElseGet(() -> identity.user(users, provider));
        jwt.issuedAt(clock.instant())
                .ifPresentOrElse(at -> standings.vouch(user, identity.groups(), at), () -> standings.admit(user));
        return new Caller(
                user,
                identity.groups(),
                Scope.MCP,
                "jwt:" + provider.name(),
                null,
                new Caller.Assertion(provider.name(), new Secret(token)));
    }

    private static String fingerprint(IdentityProvider provider) {
        return Digests.sha256(provider.toString());
    }
}
