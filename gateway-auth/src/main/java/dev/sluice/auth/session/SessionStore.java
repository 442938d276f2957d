package dev.sluice.auth.session;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Browser sessions, by the hash of their cookie. Blocks. */
public interface SessionStore {
    /** Its authority is the issuer or the account that signed the user in, or null for a one-use link. */
    record Session(String hash, String userId, @Nullable String authority, Instant expiresAt) {}

    /** Also clears away sessions that have expired. */
    void add(Session session);

    Optional<Session> find(String hash);

    void end(String hash);
}
