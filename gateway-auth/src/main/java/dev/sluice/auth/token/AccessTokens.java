package dev.sluice.auth.token;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Creates, lists and revokes personal access tokens. Everything here blocks. */
public final class AccessTokens {
    public static final String PREFIX = "sluice_pat_";
    public static final Duration DEFAULT_LIFETIME = Duration.ofDays(90);

    private static final Pattern NAME = Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp}]{1,64}");

    private final TokenStore store;
    private final InstantSource clock;

    /** The only place where the token's text ever appears. */
    public record Created(AccessToken token, Secret secret) {}

    public AccessTokens(TokenStore store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    public Created create(User owner, String name, Scope scope) {
        return create(owner, name, scope, DEFAULT_LIFETIME);
    }

    /** A name or a lifetime that will not do is an {@link IllegalArgumentException}, with a sentence. */
    public Created create(User owner, String name, Scope scope, Duration lifetime) {
        if (!NAME.matcher(name.strip()).matches()) {
            throw new IllegalArgumentException("A token's name is 1 to 64 visible characters, as in laptop.");
        }
        if (lifetime.isNegative() || lifetime.isZero()) {
            throw new IllegalArgumentException("A token's lifetime must be positive, as in 90d.");
        }
        String secret = PREFIX + Randoms.secret();
        Instant now = clock.instant();
        AccessToken token = new AccessToken(
                Randoms.id(), Digests.sha256(secret), owner, name.strip(), scope, now, now.plus(lifetime), null, null);
        store.add(token);
        return new Created(token, new Secret(secret));
    }

    /** One owner's, or everybody's. Oldest first, revoked and expired ones too. */
    public List<AccessToken> list(@Nullable User owner) {
        return store.list(owner);
    }

    /** Empty if there is no token with that id. */
    public Optional<AccessToken> revoke(String id) {
        return store.revoke(id, clock.instant());
    }
}
