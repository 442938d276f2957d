package dev.sluice.snowflake.sql;

/** Counts the joins of one SELECT against their conditions, to tell whether any pairs every row with every row. */
final class Joins {
    private boolean any;
    private boolean cross;
    private boolean listed;
    private int unconditioned;

    boolean any() {
        return any;
    }

    /** The cursor is just past a JOIN. */
    void join(Cursor cursor) {
        any = true;
        boolean natural = cursor.peek(-2).is(Keyword.NATURAL)
                || cursor.peek(-3).is(Keyword.NATURAL)
                || cursor.peek(-4).is(Keyword.NATURAL);
        if (!natural && !isLateral(cursor)) {
            cross |= cursor.peek(-2).is(Keyword.CROSS);
            unconditioned++;
        }
    }

    /** The cursor is just past a comma between sources. */
    void comma(Cursor cursor) {
        listed |= !isLateral(cursor);
    }

    void condition() {
        unconditioned = Math.max(0, unconditioned - 1);
    }

    void where() {
        listed = false;
        unconditioned = 0;
    }

    boolean isCartesian() {
        return cross || listed || unconditioned > 0;
    }

    private static boolean isLateral(Cursor cursor) {
        return cursor.peek().is(Keyword.LATERAL)
                || (cursor.peek().is(Keyword.TABLE) && cursor.peek(1).child(1).is(Token.OPEN));
    }
}
