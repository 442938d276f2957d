package dev.sluice.auth.bearer;

import dev.sluice.core.async.Futures;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Authenticator;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Hands a token to the first kind that recognises it. */
public final class BearerAuthenticator implements Authenticator {
    private final Supplier<Registry> registry;
    private final List<TokenKind> kinds;

    public BearerAuthenticator(Supplier<Registry> registry, List<TokenKind> kinds) {
        this.registry = registry;
        this.kinds = List.copyOf(kinds);
    }

    @Override
    public CompletableFuture<Caller> authenticate(String token) {
        return Futures.attempt(() -> kindOf(token).authenticate(token)).thenApply(this::stillConfigured);
    }

    /** See {@link TokenKind#receipt}. */
    public String receipt(String token) {
        return kindOf(token).receipt(token);
    }

    /** See {@link TokenKind#honours}. */
    public boolean honours(String receipt) {
        return kinds.stream().anyMatch(kind -> kind.honours(receipt));
    }

    private TokenKind kindOf(String token) {
        for (TokenKind kind : kinds) {
            if (kind.recognises(token)) {
                return kind;
            }
        }
        throw new AuthenticationException("The token is neither one of Sluice's nor an identity provider's JWT.");
    }

    private Caller stillConfigured(Caller caller) {
        User user = caller.user();
        if (user.isAccount()
                && !registry.get()
                        .directory()
                        .accounts()
                        .contains(user.name().substring(User.ACCOUNT_PREFIX.length()))) {
            throw new AuthenticationException(
                    "The token belongs to %s, which is no longer among the configured accounts."
                            .formatted(user.name()));
        }
        return caller;
    }
}
