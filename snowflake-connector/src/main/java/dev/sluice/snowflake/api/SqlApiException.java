package dev.sluice.snowflake.api;

import dev.sluice.core.connector.Rejection;
import org.jspecify.annotations.Nullable;

/** A statement that the SQL API did not answer with rows. The message is a clause, and holds no credential. */
public final class SqlApiException extends RuntimeException {
    private final @Nullable Rejection rejection;
    private final String sqlState;

    SqlApiException(String clause) {
        super(clause, null, false, false);
        this.rejection = null;
        this.sqlState = "";
    }

    SqlApiException(Rejection rejection, String sqlState) {
        super(
                ("the SQL API answered " + rejection.status() + rejection.quoted()).replaceFirst("\\.$", ""),
                null,
                false,
                false);
        this.rejection = rejection;
        this.sqlState = sqlState;
    }

    /** Null if Snowflake did not answer. */
    public @Nullable Rejection rejection() {
        return rejection;
    }

    String sqlState() {
        return sqlState;
    }
}
