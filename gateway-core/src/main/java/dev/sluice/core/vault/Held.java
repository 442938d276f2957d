package dev.sluice.core.vault;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A credential, and when to replace it.
 *
 * @param credential null if the user has yet to consent
 */
record Held(@Nullable Credential credential, Instant dueAt) {
    static final Held NOT_CONNECTED = new Held(null, Instant.MAX);

    boolean isFresh(Instant now, @Nullable Credential rejected) {
        return credential == null || (now.isBefore(dueAt) && !credential.equals(rejected));
    }

    Credential require() {
        if (credential == null) {
            throw new NotConnectedException();
        }
        return credential;
    }
}
