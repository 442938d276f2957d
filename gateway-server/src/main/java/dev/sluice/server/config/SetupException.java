package dev.sluice.server.config;

/** Something that whoever runs the command must mend. The message is all they need; no stack trace is shown. */
public final class SetupException extends RuntimeException {
    public SetupException(String message) {
        super(message);
    }
}
