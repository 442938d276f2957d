package dev.sluice.core.vault;

import dev.sluice.core.config.Urls;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads and refreshes stored grants. Everything here blocks.
 *
 * <p>A single-use refresh token that is spent twice ends the whole grant. So a refresh runs under a stored lease, which
 * is taken only on the version that was just read, and its result is stored before anybody uses it.
 */
public final class Grants {
    private static final Logger LOG = LoggerFactory.getLogger(Grants.class);
    private static final Duration LEASE = Outbound.TIMEOUT.multipliedBy(2);
    private static final Duration LEASE_POLL = Duration.ofMillis(50);

    private final GrantStore store;
    private final Refresher refresher;
    private final Sealer sealer;
    private final InstantSource clock;

    /** Refreshed tokens that the store has not taken yet, by the version they succeed. They may be the only good ones. */
    private final Map<String, Tokens> unsaved = new ConcurrentHashMap<>();

    public Grants(GrantStore store, Refresher refresher, Sealer sealer, InstantSource clock) {
        this.store = store;
        this.refresher = refresher;
        this.sealer = sealer;
        this.clock = clock;
    }

    /**
     * Stores a user's consent. False if somebody else has connected that upstream user.
     *
     * @throws ProblemException if the server's tokens were revoked while these were on their way
     */
    public boolean connect(User user, Server server, OAuthSettings oauth, Login login, Tokens tokens) {
        GrantKey key = new GrantKey(user.id(), server.name());
        return store.connect(new StoredGrant(
                key,
                Randoms.id(),
                oauth.binding(),
                Urls.origin(server.url()),
                login,
                seal(tokens, key, oauth.binding()),
                tokens.issuedAt()));
    }

    Optional<Grant> read(GrantKey key, OAuthSettings oauth) {
        return store.find(key)
                .filter(stored -> stored.binding().equals(oauth.binding()))
                .flatMap(stored -> sealer.open(stored.sealedTokens(), context(key, stored.binding()))
                        .map(json -> Grant.of(stored, Tokens.fromJson(json))));
    }

    /** The grant with tokens that are neither due nor {@code rejected}, whoever refreshed them. Empty if it has ended. */
    Optional<Grant> refreshed(GrantKey key, Server server, OAuthSettings oauth, @Nullable Credential rejected) {
        Instant giveUpAt = clock.instant().plus(LEASE).plusSeconds(1);
        while (clock.instant().isBefore(giveUpAt)) {
            Grant grant = read(key, oauth).orElse(null);
            if (grant == null || grant.isFresh(clock.instant(), rejected)) {
                return Optional.ofNullable(grant);
            }
            if (unsaved.containsKey(grant.stored().version())) {
                save(grant.stored());
            } else if (store.lease(key, grant.stored().version(), LEASE)) {
                refresh(grant, server, oauth);
                return read(key, oauth);
            } else {
                LockSupport.parkNanos(LEASE_POLL.toNanos());
            }
        }
        throw new ProblemException(Problem.unavailable("Another refresh of your token did not finish in time."));
    }

    private void refresh(Grant grant, Server server, OAuthSettings oauth) {
        StoredGrant stored = grant.stored();
        Optional<Tokens> refreshed;
        try {
            refreshed = Optional.ofNullable(grant.tokens().refresh())
                    .flatMap(token -> refresher.refresh(server, oauth, token));
        } catch (RuntimeException e) {
            store.release(stored.key(), stored.version());
            throw e;
        }
        if (refreshed.isPresent()) {
            unsaved.put(stored.version(), refreshed.get().after(grant.tokens()));
            save(stored);
        } else {
            LOG.info(
                    "User {} must connect to '{}' again: the grant has ended",
                    stored.key().userId(),
                    server.name());
            store.end(stored.key(), stored.version());
        }
    }

    private void save(StoredGrant stored) {
        Tokens tokens = unsaved.get(stored.version());
        if (tokens != null) {
            store.replaceTokens(
                    stored.key(), stored.version(), Randoms.id(), seal(tokens, stored.key(), stored.binding()));
            unsaved.remove(stored.version());
        }
    }

    private byte[] seal(Tokens tokens, GrantKey key, String binding) {
        return sealer.seal(tokens.toJson(), context(key, binding));
    }

    private static String context(GrantKey key, String binding) {
        return String.join("\n", "grant", key.userId(), key.server(), binding);
    }
}
