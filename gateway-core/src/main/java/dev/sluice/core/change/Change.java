package dev.sluice.core.change;

import dev.sluice.core.async.Memo;

/** Names what caches must forget. A store writes one in the transaction that makes the change. */
public record Change(Kind kind, String key) {
    public enum Kind {
        /** The key is the token's hash. */
        TOKEN,
        /** The key is the user's id. */
        USER,
        /** The key is the id of the user whose connection to some server was made, replaced or ended. */
        GRANT,
        /** The key is the name of the server whose tool definitions changed. */
        DEFINITIONS,
        /** The key is the name of the server whose credentials were all ended, or whose overrides changed. */
        CREDENTIALS,
        /** The file, a stored entry or a secret changed. No key. */
        CONFIGURATION,
        /** Something was paused or resumed. No key. */
        PAUSES,
        /** The key is the id of the approval request that was decided, withdrawn or revoked. */
        APPROVAL,
        /** The store has a new data key. No key. */
        KEYS,
        /** Changes were missed, or are too many to name. */
        EVERYTHING
    }

    public static final Change EVERYTHING = new Change(Kind.EVERYTHING, "");

    public boolean affects(Kind kind, String key) {
        return this.kind == Kind.EVERYTHING || (this.kind == kind && this.key.equals(key));
    }

    /** Evicts from a cache that is keyed as changes of this kind are. */
    public void evict(Kind kind, Memo<String, ?> cache) {
        if (this.kind == kind) {
            cache.evict(key);
        } else if (this.kind == Kind.EVERYTHING) {
            cache.evictIf(any -> true);
        }
    }
}
