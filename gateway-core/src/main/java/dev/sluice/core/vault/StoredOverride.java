package dev.sluice.core.vault;

import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import java.time.Instant;

/**
 * One caller's own credential for one server.
 *
 * @param version changes with every write
 * @param binding see {@link dev.sluice.core.registry.Server#binding()}
 * @param sealed the entry as it was given
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record StoredOverride(
        User user,
        String server,
        String version,
        String binding,
        String type,
        Login login,
        byte[] sealed,
        Instant setAt) {}
