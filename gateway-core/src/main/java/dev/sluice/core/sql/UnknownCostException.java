package dev.sluice.core.sql;

/** No plan could be had. The message is a clause that says why, and is safe to show. */
public final class UnknownCostException extends RuntimeException {
    public UnknownCostException(String clause) {
        super(clause, null, false, false);
    }
}
