package dev.sluice.core.log;

public enum Decision {
    ALLOWED,
    HELD,
    REFUSED;

    /** For a call that was not admitted. */
    public static Decision against(Outcome outcome) {
        return outcome == Outcome.HELD ? HELD : REFUSED;
    }
}
