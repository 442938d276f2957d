package dev.sluice.auth.grant;

import dev.sluice.core.identity.User;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One user's consent to one client, for one server. Its code and all its tokens end with it.
 *
 * @param id names it in lists and for revoking; not a secret
 * @param challenge of PKCE, by S256
 * @param personalToken the hash of the one that was pasted to give this consent, which it does not outlive
 * @param refreshedAt when tokens were last issued; null until the code is spent
 */
public record ClientGrant(
        String id,
        User user,
        String clientId,
        String clientName,
        String server,
        String redirectUri,
        String challenge,
        @Nullable String personalToken,
        Instant createdAt,
        @Nullable Instant refreshedAt,
        Instant expiresAt) {}
