package dev.sluice.core.identity;

/** The token is no good. The message is a sentence for its bearer, and does not repeat the token. */
public final class AuthenticationException extends RuntimeException {
    public AuthenticationException(String message) {
        super(message, null, false, false);
    }
}
