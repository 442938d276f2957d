package dev.sluice.auth.oauth;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.registry.Registry;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Whether a grant's user could still give it. A client that is refused new tokens sends its user to sign in again. */
public record GrantCheck(Standings standings, BearerAuthenticator bearer, Supplier<Registry> registry)
        implements Predicate<ClientGrant> {
    @Override
    public boolean test(ClientGrant grant) {
        return (grant.personalToken() == null || bearer.honours(grant.personalToken()))
                && standings
                        .caller(grant.user().id(), Scope.MCP, "oauth")
                        .filter(caller -> Resources.isOpenTo(caller, grant.server(), registry.get()))
                        .isPresent();
    }
}
