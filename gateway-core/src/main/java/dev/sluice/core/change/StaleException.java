package dev.sluice.core.change;

/** The store moved on while a decision was being made. Nothing was done on the strength of it. */
public final class StaleException extends RuntimeException {
    public StaleException() {
        super("The store's revision moved", null, false, false);
    }
}
