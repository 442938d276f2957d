package dev.sluice.core.vault;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stored grant, opened. */
record Grant(StoredGrant stored, Tokens tokens, Held held) {
    static Grant of(StoredGrant stored, Tokens tokens) {
        return new Grant(stored, tokens, tokens.heldBy(stored.key().userId(), stored.login()));
    }

    boolean isFresh(Instant now, @Nullable Credential rejected) {
        return held.isFresh(now, rejected);
    }
}
