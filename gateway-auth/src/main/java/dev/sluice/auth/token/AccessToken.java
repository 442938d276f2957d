package dev.sluice.auth.token;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a personal access token. The token itself is shown once and never stored.
 *
 * @param id names it in lists and for revoking; not a secret
 * @param hash of the token
 */
public record AccessToken(
        String id,
        String hash,
        User owner,
        String name,
        Scope scope,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant lastUsedAt,
        @Nullable Instant revokedAt) {}
