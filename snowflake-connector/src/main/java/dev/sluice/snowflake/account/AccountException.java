package dev.sluice.snowflake.account;

import dev.sluice.core.problem.Excerpt;

/** What an account refused, or why it could not be asked. The message holds no credential. */
public final class AccountException extends RuntimeException {
    public AccountException(String message) {
        super(Excerpt.of(message, 1_000), null, false, false);
    }

    /** Snowflake says the same of what does not exist and of what the role may not see. */
    boolean isAboutAbsence() {
        return String.valueOf(getMessage()).contains("does not exist");
    }
}
