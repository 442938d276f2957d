package dev.sluice.auth.idp;

import dev.sluice.auth.user.Profile;
import dev.sluice.auth.user.ProfileStore;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.ProblemException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes users in on their provider's word, and goes on asking it about them. Blocks. */
public final class ProviderUsers {
    private static final Logger LOG = LoggerFactory.getLogger(ProviderUsers.class);

    /** Covers discovery, the token endpoint, the keys and userinfo, each at its slowest. */
    private static final Duration LEASE = Outbound.TIMEOUT.multipliedBy(6);

    private final OidcClient oidc;
    private final UserStore users;
    private final ProfileStore profiles;
    private final RenewalStore renewals;
    private final Sealer sealer;
    private final InstantSource clock;

    public ProviderUsers(
            OidcClient oidc,
            UserStore users,
            ProfileStore profiles,
            RenewalStore renewals,
            Sealer sealer,
            InstantSource clock) {
        this.oidc = oidc;
        this.users = users;
        this.profiles = profiles;
        this.renewals = renewals;
        this.sealer = sealer;
        this.clock = clock;
    }

    /** Spends the code. Fails as {@link OidcClient} does. */
    public User signIn(IdentityProvider provider, OidcClient.Attempt attempt, Secret code) throws IOException {
        OidcClient.Answer answer = oidc.exchange(provider, attempt, code);
        User user = answer.identity().user(users, provider);
        Profile profile = profiles.vouch(user, answer.identity().groups(), clock.instant());
        if (answer.renewal() != null && profile.objection().isEmpty()) {
            renewals.put(user.id(), seal(answer.renewal(), user.id()));
        }
        return user;
    }

    /** Asks about one user who has not been asked about for that long. False if there is none. */
    public boolean recheckOne(Duration notTriedFor) {
        Optional<RenewalStore.Leased> due = renewals.lease(notTriedFor, LEASE);
        due.ifPresent(this::recheck);
        return due.isPresent();
    }

    private void recheck(RenewalStore.Leased leased) {
        String userId = leased.userId();
        OidcClient.Renewal renewal = Json.MAPPER.readValue(
                sealer.open(leased.sealed(), context(userId)).orElseThrow(), OidcClient.Renewal.class);
        IdentityProvider provider = oidc.providerOf(renewal).orElse(null);
        if (provider == null) {
            LOG.info("User {} must sign in again, since their identity provider or its client has changed", userId);
            renewals.end(leased, () -> profiles.signOut(userId));
            return;
        }
        try {
            Instant askedAt = clock.instant();
            Set<String> groups =
                    oidc.groups(provider, renewal, rotated -> renewals.replace(leased, seal(rotated, userId)));
            profiles.vouch(users.findById(userId).orElseThrow(), groups, askedAt);
        } catch (OidcEndpoints.InvalidGrantException gone) {
            LOG.info("Identity provider '{}' no longer vouches for user {}", provider.name(), userId);
            renewals.end(leased, () -> profiles.disown(userId, clock.instant()));
        } catch (IOException | AuthenticationException | ProblemException e) {
            LOG.warn("User {} could not be rechecked with '{}': {}", userId, provider.name(), e.getMessage());
        } finally {
            renewals.release(leased);
        }
    }

    private byte[] seal(OidcClient.Renewal renewal, String userId) {
        return sealer.seal(Json.MAPPER.writeValueAsString(renewal), context(userId));
    }

    private static String context(String userId) {
        return "renewal\n" + userId;
    }
}
