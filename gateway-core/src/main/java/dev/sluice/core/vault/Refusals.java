package dev.sluice.core.vault;

import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.TokenExchange;

/** Why a caller has no credential for a server, and what would give them one. */
final class Refusals {
    private static final String GIVE_OWN = "a manager of '%s' to give %s a credential of its own (an auth override).";

    private Refusals() {}

    static ProblemException account(User account, Server server) {
        return refusal(
                "'%s' runs each call under a person's own login, and %s is a virtual account, which cannot consent or sign in."
                        .formatted(server.name(), account.name()),
                "Use a person's token, or ask " + GIVE_OWN.formatted(server.name(), "the account"));
    }

    static ProblemException nothingToExchange(Server server, TokenExchange exchange) {
        return refusal(
                "'%s' needs a token from the identity provider '%s' to exchange, and this request came with another kind."
                        .formatted(server.name(), exchange.provider()),
                "Use an access token from '%s' as the bearer token, or ask ".formatted(exchange.provider())
                        + GIVE_OWN.formatted(server.name(), "this caller"));
    }

    static ProblemException revoked(User user, Server server) {
        return refusal(
                "The credential of %s for '%s' was revoked.".formatted(user.name(), server.name()),
                "Ask the team that runs Sluice to put a new secret under this server's auth_overrides.");
    }

    static ProblemException unreadable(User user, Server server) {
        return refusal(
                "The stored credential of %s for '%s' cannot be decrypted.".formatted(user.name(), server.name()),
                "Ask a manager of the server to set it again.");
    }

    static ProblemException replaced(Server server) {
        return refusal(
                "Your credential for '%s' was replaced while the call was on its way.".formatted(server.name()),
                "Try again.");
    }

    private static ProblemException refusal(String cause, String remedy) {
        return new ProblemException(Problem.refused(Problem.Reason.NOT_CONNECTED, cause, remedy));
    }
}
