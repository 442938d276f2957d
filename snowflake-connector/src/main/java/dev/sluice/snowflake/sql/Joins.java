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
        int type = cursor.peek(-2).is(Keyword.DIRECTED) ? -3 : -2;
        boolean natural = cursor.peek(type).is(Keyword.NATURAL)
                || cursor.peek(type - 1).is(Keyword.NATURAL)
                || cursor.peek(type - 2).is(Keyword.NATURAL);
        if (!natural && !isLateral(cursor)) {
            cross |= cursor.peek(type).is(Keyword.CROSS);
            unconditioned++;
        }
    }

    /** The cursor is just past a comma between sources. */
    void comma(Cursor cursor) {
        listed |= !isLateral(cursor);
    }

    /** The cursor is just past an ON. {@code TRUE} and {@code 1 = 1} are no conditions by themselves. */
    void on(Cursor cursor) {
        boolean comparesNumbers = cursor.peek().is(Token.NUMBER)
                && cursor.peek(1).is(Token.SYMBOL)
                && cursor.peek(2).is(Token.NUMBER);
        Node after = cursor.peek(comparesNumbers ? 3 : 1);
        if (!(comparesNumbers || cursor.peek().text().equals("TRUE"))
                || after.is(Token.SYMBOL)
                || after.text().equals("AND")) {
            condition();
        }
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
