package dev.sluice.core.sql;

import org.jspecify.annotations.Nullable;

/**
 * What a statement's text shows.
 *
 * @param concern why it is not plainly one read, as a clause: "it chains a DELETE with ->>"; null if it is one
 * @param usesAi whether it calls a model, whose tokens no plan shows
 */
public record SqlFacts(String text, Kind kind, @Nullable String concern, boolean usesAi) {
    public enum Kind {
        /** One query, which can be explained. */
        QUERY,
        /** SHOW, DESCRIBE or EXPLAIN of a read: it scans nothing. */
        METADATA,
        /** Reads joined by {@code ->>}. Never to be explained. */
        CHAINED_READS,
        /** Anything else, including what could not be told. */
        WRITE
    }

    public boolean isRead() {
        return kind != Kind.WRITE;
    }
}
