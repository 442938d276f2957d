package dev.sluice.auth.grant;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sluice.auth.client.Client;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.identity.User;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Issues codes, and tokens for codes and refresh tokens. Blocks, and throws {@link OAuthException}. */
public final class TokenIssuer {
    static final String ACCESS_PREFIX = "sluice_oat_";

    private static final Logger LOG = LoggerFactory.getLogger(TokenIssuer.class);
    private static final String REFRESH_PREFIX = "sluice_ort_";

    /** The most that RFC 6749 §4.1.2 advises. An upstream's consent may lie between its issue and its use. */
    private static final Duration CODE_LIFETIME = Duration.ofMinutes(10);

    private static final Duration IDLE_LIFETIME = Duration.ofDays(30);
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(90);

    private final ClientGrantStore store;
    private final Supplier<OAuthServerSettings> settings;
    private final Predicate<ClientGrant> stands;
    private final InstantSource clock;

    public record Pair(Secret access, Secret refresh, Duration lifetime) {}

    /** {@code stands} says whether a grant's user could still give it. */
    public TokenIssuer(
            ClientGrantStore store,
            Supplier<OAuthServerSettings> settings,
            Predicate<ClientGrant> stands,
            InstantSource clock) {
        this.store = store;
        this.settings = settings;
        this.stands = stands;
        this.clock = clock;
    }

    public Secret code(
            User user, Client client, String server, URI redirect, String challenge, @Nullable String personalToken) {
        Instant now = clock.instant();
        ClientGrant grant = new ClientGrant(
                Randoms.id(),
                user,
                client.id(),
                client.name(),
                server,
                redirect.toString(),
                challenge,
                personalToken,
                now,
                null,
                now.plus(CODE_LIFETIME));
        return store.atomically(() -> {
            store.add(grant);
            return issue(ClientGrantStore.Kind.CODE, "", grant, grant.expiresAt());
        });
    }

    /** {@code check} throws if the rest of the request does not fit the grant, and then nothing is spent. */
    public Pair redeem(String code, String clientId, Consumer<ClientGrant> check) {
        return spend(ClientGrantStore.Kind.CODE, "code", code, clientId, check, (spentAt, now) -> true);
    }

    public Pair refresh(String token, String clientId, Consumer<ClientGrant> check) {
        Duration grace = settings.get().refreshGrace();
        return spend(
                ClientGrantStore.Kind.REFRESH,
                "refresh token",
                token,
                clientId,
                check,
                (spentAt, now) -> now.isAfter(spentAt.plus(grace)));
    }

    /** RFC 7009 §2.1: either kind of token ends the whole grant. An unknown token is no error. */
    public void revoke(String token, String clientId) {
        find(token, clientId).ifPresent(issued -> store.end(issued.grant().id()));
    }

    private Pair spend(
            ClientGrantStore.Kind kind,
            String what,
            String secret,
            String clientId,
            Consumer<ClientGrant> check,
            BiPredicate<Instant, Instant> isReplay) {
        Supplier<ClientGrantStore.Issued> presented = () -> find(secret, clientId)
                .filter(issued -> issued.kind() == kind)
                .orElseThrow(() -> refused("The %s is unknown, revoked or another client's.".formatted(what)));
        // Before the store's lock is taken, and before a replay counts: who lacks the verifier cannot end the grant.
        ClientGrant grant = presented.get().grant();
        check.accept(grant);
        boolean isAllowed = stands.test(grant);
        Optional<Pair> pair = store.atomically(() -> {
            ClientGrantStore.Issued issued = presented.get();
            Instant now = clock.instant();
            if (issued.spentAt() != null && isReplay.test(issued.spentAt(), now)) {
                // RFC 9700 §4.2.4 and §4.14.2: one of two holders is a thief. Not thrown here, which would undo this.
                store.end(grant.id());
                return Optional.empty();
            }
            if (!now.isBefore(issued.expiresAt())) {
                throw refused("The %s has expired.".formatted(what));
            }
            if (!isAllowed) {
                throw refused("The user no longer has the access that was granted.");
            }
            return Optional.of(rotate(issued, now));
        });
        return pair.orElseThrow(() -> {
            LOG.warn(
                    "A {} of user {} was used twice, so client grant {} is revoked",
                    what,
                    grant.user().id(),
                    grant.id());
            return refused("The %s was already used, so all tokens that came with it are revoked.".formatted(what));
        });
    }

    private Pair rotate(ClientGrantStore.Issued spent, Instant now) {
        ClientGrant grant = spent.grant();
        Instant end = Collections.min(
                List.of(now.plus(IDLE_LIFETIME), grant.createdAt().plus(LONGEST_LIFETIME)));
        Duration lifetime = Collections.min(List.of(settings.get().accessTokenLifetime(), Duration.between(now, end)));
        store.spend(spent, now, end);
        return new Pair(
                issue(ClientGrantStore.Kind.ACCESS, ACCESS_PREFIX, grant, now.plus(lifetime)),
                issue(ClientGrantStore.Kind.REFRESH, REFRESH_PREFIX, grant, end),
                lifetime);
    }

    private Secret issue(ClientGrantStore.Kind kind, String prefix, ClientGrant grant, Instant expiresAt) {
        String secret = prefix + Randoms.secret();
        store.issue(new ClientGrantStore.Issued(Digests.sha256(secret), kind, grant, expiresAt, null), clock.instant());
        return new Secret(secret);
    }

    private Optional<ClientGrantStore.Issued> find(String secret, String clientId) {
        return store.find(Digests.sha256(secret))
                .filter(issued -> issued.grant().clientId().equals(clientId));
    }

    private static OAuthException refused(String why) {
        return new OAuthException(OAuth2Error.INVALID_GRANT, why + " Sign in again.");
    }
}
