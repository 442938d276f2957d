package dev.sluice.core.json;

/** The message says why, as a clause: "it is empty". */
public final class MalformedJsonException extends RuntimeException {
    MalformedJsonException(String why) {
        super(why, null, false, false);
    }
}
