package dev.sluice.core.identity;

import java.util.concurrent.CompletableFuture;

/** Turns a bearer token into a caller, without blocking. A token that was seen before is answered inline. */
@FunctionalInterface
public interface Authenticator {
    /** Fails with {@link AuthenticationException} for a bad token, and otherwise only if it could not be checked. */
    CompletableFuture<Caller> authenticate(String token);
}
