package dev.sluice.snowflake.sql;

import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** The words that decide something. Many are not reserved, so they count only in their place. */
enum Keyword {
    NONE,
    AGENT_RUN,
    ALL,
    ALTER,
    AS,
    BY,
    CLONE,
    COMMIT,
    CORTEX,
    CREATE,
    CROSS,
    DATA_AGENT_RUN,
    DELETE,
    DESC,
    DESCRIBE,
    DIRECTED,
    DISTINCT,
    DROP,
    EXCEPT,
    EXECUTE,
    EXECUTE_AI_EVALUATION,
    EXISTS,
    EXPLAIN,
    FETCH,
    FINETUNE,
    FIRST,
    FOR,
    FROM,
    GENERATOR,
    GETNEXTVAL,
    GRANT,
    GROUP,
    HAVING,
    IDENTIFIER,
    IF,
    IMMEDIATE,
    IN,
    INSERT,
    INTERSECT,
    INTO,
    IS,
    JOIN,
    LAST,
    LATERAL,
    LIKE,
    LIMIT,
    MATCH_CONDITION,
    MERGE,
    MINUS,
    MODEL,
    NATURAL,
    NEXT,
    NEXTVAL,
    NOT,
    ON,
    ORDER,
    PROCEDURE,
    QUALIFY,
    RECURSIVE,
    REFERENCES,
    RENAME,
    REVOKE,
    ROLLBACK,
    SELECT,
    SET,
    SHOW,
    START,
    SWAP,
    TABLE,
    TIMELIMIT,
    TO,
    TO_QUERY,
    TOP,
    TRUNCATE,
    UNDROP,
    UNION,
    UPDATE,
    USING,
    VALUES,
    VIEW,
    WHERE,
    WITH;

    private static final int MASK = 1023;
    private static final @Nullable Keyword[] SLOTS = new Keyword[MASK + 1];

    static {
        for (Keyword keyword : EnumSet.complementOf(EnumSet.of(NONE))) {
            int slot = slot(keyword.name(), 0, keyword.name().length());
            while (SLOTS[slot] != null) {
                slot = (slot + 1) & MASK;
            }
            SLOTS[slot] = keyword;
        }
    }

    /** Looks a word up where it stands, in any letter case, without copying it. */
    static Keyword of(String text, int start, int end) {
        if (end - start < 2) {
            return NONE;
        }
        for (int slot = slot(text, start, end); ; slot = (slot + 1) & MASK) {
            Keyword candidate = SLOTS[slot];
            if (candidate == null) {
                return NONE;
            }
            if (candidate.name().length() == end - start && candidate.isAt(text, start)) {
                return candidate;
            }
        }
    }

    boolean startsQuery() {
        return this == SELECT || this == WITH;
    }

    private boolean isAt(String text, int start) {
        String name = name();
        for (int i = 0; i < name.length(); i++) {
            if (fold(text.charAt(start + i)) != fold(name.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static int slot(String text, int start, int end) {
        return (fold(text.charAt(start)) * 961 + fold(text.charAt(end - 1)) * 31 + (end - start) * 131) & MASK;
    }

    private static int fold(char c) {
        return c | 0x20;
    }
}
