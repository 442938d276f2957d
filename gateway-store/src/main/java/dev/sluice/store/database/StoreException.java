package dev.sluice.store.database;

import dev.sluice.core.problem.Excerpt;
import java.io.IOException;
import java.sql.SQLException;

/** The store could not do what was asked. The message is fit to show to an operator. */
public final class StoreException extends RuntimeException {
    public StoreException(String message) {
        super(message);
    }

    /** Adds the driver's own words, which libraries in between bury under theirs. */
    public StoreException(String message, Throwable cause) {
        super(message + ": " + reason(cause), cause);
    }

    private static String reason(Throwable failure) {
        Throwable telling = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException) {
                telling = cause;
            }
        }
        return Excerpt.of(
                telling instanceof IOException ? telling.toString() : String.valueOf(telling.getMessage()), 400);
    }
}
