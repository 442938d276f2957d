package dev.sluice.core.vault;

import dev.sluice.core.connector.Login;
import java.time.Instant;

/**
 * A row of the vault.
 *
 * @param version changes with every write and never repeats, so it tells a grant from the one that replaced it
 * @param binding see {@link dev.sluice.core.registry.OAuthSettings#binding()}
 * @param upstream the origin whose user {@code login} names
 * @param connectedAt when its first tokens were asked for
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record StoredGrant(
        GrantKey key,
        String version,
        String binding,
        String upstream,
        Login login,
        byte[] sealedTokens,
        Instant connectedAt) {}
