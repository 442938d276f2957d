package dev.sluice.auth.bearer;

import dev.sluice.core.identity.Authenticator;

/** Authenticates the tokens of one shape. */
public interface TokenKind extends Authenticator {
    /** By shape alone, such as a prefix. Called for every request. */
    boolean recognises(String token);

    /** Stands for a token that was just accepted, where the token itself must not be kept. It opens nothing. */
    String receipt(String token);

    /** Whether the receipt is of this kind, and what it was given for has not been withdrawn since. Blocks. */
    boolean honours(String receipt);
}
