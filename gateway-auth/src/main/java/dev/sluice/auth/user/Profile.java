package dev.sluice.auth.user;

import dev.sluice.core.identity.User;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A user, with what is known of them besides their name.
 *
 * @param issuer of the identity provider that they are tied to
 * @param checkedAt when that provider last vouched for them and their groups
 * @param disownedAt when it refused to, if it has not vouched since
 */
public record Profile(
        User user,
        @Nullable String issuer,
        Set<String> groups,
        @Nullable Instant checkedAt,
        @Nullable Instant disownedAt,
        @Nullable Instant deactivatedAt) {
    private static final Duration GROUPS_LAST = Duration.ofDays(1);

    public enum State {
        ACTIVE,
        DISOWNED,
        DEACTIVATED
    }

    public State state() {
        return deactivatedAt != null ? State.DEACTIVATED : disownedAt != null ? State.DISOWNED : State.ACTIVE;
    }

    public Instant groupsLapseAt() {
        return checkedAt == null ? Instant.MIN : checkedAt.plus(GROUPS_LAST);
    }

    public Set<String> groupsAt(Instant now) {
        return now.isBefore(groupsLapseAt()) ? groups : Set.of();
    }

    /** The word of a provider that has left the configuration counts for nothing. */
    Set<String> groupsAt(Instant now, Predicate<String> isConfiguredIssuer) {
        return issuer != null && isConfiguredIssuer.test(issuer) ? groupsAt(now) : Set.of();
    }

    /** As it is once the provider has named these groups at that time. Older word never replaces newer. */
    public Profile vouchedFor(Set<String> named, Instant at) {
        if (deactivatedAt != null
                || (disownedAt != null && !at.isAfter(disownedAt))
                || (checkedAt != null && at.isBefore(checkedAt))) {
            return this;
        }
        // Two tokens of the same second may disagree, and must not take turns.
        Set<String> agreed = at.equals(checkedAt)
                ? named.stream().filter(groups::contains).collect(Collectors.toUnmodifiableSet())
                : named;
        return new Profile(user, issuer, agreed, at, null, null);
    }

    /** Why none of their credentials is accepted, as a sentence for them. */
    public Optional<String> objection() {
        if (deactivatedAt != null) {
            return Optional.of("%s has been deactivated. Ask the team that runs Sluice.".formatted(user.name()));
        }
        return disownedAt == null
                ? Optional.empty()
                : Optional.of("The identity provider no longer vouches for %s. Sign in to Sluice again, at /signin."
                        .formatted(user.name()));
    }
}
