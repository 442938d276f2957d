package dev.sluice.auth.token;

import dev.sluice.core.identity.User;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blocks. Adding and revoking are fully synced. */
public interface TokenStore {
    void add(AccessToken token);

    Optional<AccessToken> findByHash(String hash);

    /** Oldest first, revoked and expired ones too. */
    List<AccessToken> list(@Nullable User owner);

    /** Moves the revision. Returns the token as it now is, or empty if there is none with that id. */
    Optional<AccessToken> revoke(String id, Instant at);

    void markUsed(String id, Instant at);
}
