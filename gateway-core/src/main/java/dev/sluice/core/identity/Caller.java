package dev.sluice.core.identity;

import dev.sluice.core.config.Secret;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user, as one request's credential proves them.
 *
 * @param idpGroups the groups that their identity provider vouches for
 * @param via names the credential for the call log, as in {@code token:laptop} or {@code jwt:okta}
 * @param onlyServer the one MCP URL that the credential opens, if it was issued for one
 * @param assertion their identity provider's own token, if that is the credential
 * @param tokenId of the personal access token, if that is the credential
 */
public record Caller(
        User user,
        Set<String> idpGroups,
        Scope scope,
        String via,
        @Nullable String onlyServer,
        @Nullable Assertion assertion,
        @Nullable String tokenId) {

    /** It never goes upstream. It may be exchanged at a token endpoint that is configured for its provider. */
    public record Assertion(String provider, Secret token) {}

    public Caller(
            User user,
            Set<String> idpGroups,
            Scope scope,
            String via,
            @Nullable String onlyServer,
            @Nullable Assertion assertion) {
        this(user, idpGroups, scope, via, onlyServer, assertion, null);
    }

    public Caller(User user, Set<String> idpGroups, Scope scope, String via) {
        this(user, idpGroups, scope, via, null, null);
    }

    /** Throws {@link AuthenticationException} if the credential was issued for another server's URL. */
    public void requireAudience(String server) {
        if (onlyServer != null && !onlyServer.equals(server)) {
            throw new AuthenticationException("The token was issued for another server. Sign in to this one.");
        }
    }
}
