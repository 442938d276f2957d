package dev.sluice.policy.tables;

import dev.sluice.core.sql.DottedNames;
import java.util.List;

/**
 * A pattern such as {@code PROD.PII.*} or {@code *.*.TMP_*}. A part without quotes folds to upper case, and its
 * {@code *} stands for any text within that part. A quoted part is exact. Parts left off the front match anything.
 */
public final class TablePattern {
    static final int PARTS = 3;

    private static final DottedNames SPELLING = new DottedNames("[A-Za-z_*][A-Za-z0-9_$*]*+");

    private final String text;
    private final List<Glob> globs;

    private TablePattern(String text, List<Glob> globs) {
        this.text = text;
        this.globs = globs;
    }

    /** Throws an IllegalArgumentException, with an example, if the text is no pattern or could mean two things. */
    public static TablePattern parse(String text) {
        List<Glob> globs = SPELLING.split(text).stream().map(Glob::of).toList();
        if (globs.isEmpty()) {
            throw new IllegalArgumentException(
                    "'%s' is not a table pattern; write DATABASE.SCHEMA.TABLE, as in PROD.PII.* or PROD.*.\"Order lines\""
                            .formatted(text));
        }
        if (globs.size() == 2 && globs.get(1).equals(Glob.ANY) && !globs.get(0).equals(Glob.ANY)) {
            throw new IllegalArgumentException(
                    "'%1$s' could mean a database or a schema; write %1$s.* for a database or *.%1$s for a schema"
                            .formatted(text.strip()));
        }
        return new TablePattern(text.strip(), globs);
    }

    /** Counts from the end: the table is 0 and the database 2. */
    Glob part(int fromEnd) {
        return fromEnd < globs.size() ? globs.get(globs.size() - 1 - fromEnd) : Glob.ANY;
    }

    @Override
    public String toString() {
        return text;
    }
}
