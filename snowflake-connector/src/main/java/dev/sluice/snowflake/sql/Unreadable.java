package dev.sluice.snowflake.sql;

/** Text whose tokens cannot be told for certain. The message is a clause that says why. */
final class Unreadable extends RuntimeException {
    private final String clause;

    Unreadable(String clause) {
        super(clause, null, false, false);
        this.clause = clause;
    }

    String clause() {
        return clause;
    }
}
