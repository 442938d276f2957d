package dev.sluice.core.vault;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stored grant, opened. */
record Grant(StoredGrant stored, Tokens tokens, Credential credential, Instant dueAt) {
    static Grant of(StoredGrant stored, Tokens tokens) {
        return new Grant(stored, tokens, Credential.bearer(tokens.access(), stored.login()), tokens.dueAt());
    }

    boolean isFresh(Instant now, @Nullable Credential rejected) {
        return now.isBefore(dueAt) && !credential.equals(rejected);
    }
}
