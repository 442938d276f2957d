package dev.sluice.snowflake.sql;

/** The kinds of token. Operators that decide nothing are all {@link #SYMBOL}. */
enum Token {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    /** {@code $name} */
    VARIABLE,
    /** {@code $1}: a column, or an earlier result in a chain. */
    POSITION,
    STAGE,
    OPEN,
    /** A square or curly bracket. */
    OPEN_LITERAL,
    CLOSE,
    COMMA,
    DOT,
    COLON,
    STAR,
    /** The {@code !} of {@code model!method()}. */
    BANG,
    SEMICOLON,
    /** {@code ->>} */
    PIPE,
    SYMBOL,
    END;

    boolean isName() {
        return this == WORD || this == QUOTED_NAME;
    }

    boolean opens() {
        return this == OPEN || this == OPEN_LITERAL;
    }

    boolean endsStatement() {
        return this == SEMICOLON || this == PIPE || this == END;
    }
}
