package dev.sluice.auth.grant;

import dev.sluice.core.identity.User;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Blocks. Writes are fully synced. */
public interface ClientGrantStore {
    enum Kind {
        CODE,
        ACCESS,
        REFRESH
    }

    /** A code or a token, of which only the hash is kept. */
    record Issued(
            String hash,
            Kind kind,
            ClientGrant grant,
            Instant expiresAt,
            @Nullable Instant spentAt) {}

    /** Runs the work as one transaction, and one at a time across all processes. */
    <T> T atomically(Supplier<T> work);

    /** Also clears away grants that have expired. */
    void add(ClientGrant grant);

    /** Also clears away the grant's oldest tokens, so that it has a bounded number. */
    void issue(Issued issued, Instant now);

    Optional<Issued> find(String hash);

    /** Notes when it was first spent, and moves its grant's expiry. */
    void spend(Issued issued, Instant now, Instant grantExpiresAt);

    /** Those that have had tokens and have not expired, oldest first. */
    List<ClientGrant> list(User user, Instant now);

    /** Moves the revision. */
    void end(String grantId);
}
