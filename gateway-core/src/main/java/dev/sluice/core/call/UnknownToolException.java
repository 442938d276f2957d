package dev.sluice.core.call;

/** The tool does not exist, is off, or is not this caller's. Which of these is never told. */
final class UnknownToolException extends RuntimeException {
    UnknownToolException() {
        super("Unknown tool", null, false, false);
    }
}
