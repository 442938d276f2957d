package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Refusal;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;

/** A server that one user may connect to. */
public record Target(User user, Server server, OAuthSettings oauth) {
    /** @throws Refusal if they may not, or there is nothing to connect */
    static Target of(Registry registry, String name, Caller caller) {
        User user = caller.user();
        Server server = registry.server(name).orElseThrow(() -> noSuchServer(name));
        requirePerson(user);
        Member member = registry.directory().member(caller);
        if (!registry.reaches(member, server)
                && !server.access()
                        .managers()
                        .and(registry.directory().admins())
                        .include(member)) {
            throw noAccess(user, name);
        }
        if (server.auth() instanceof OAuthSettings oauth) {
            return new Target(user, server, oauth);
        }
        throw new Refusal(
                400,
                "Nothing to connect",
                "'%s' does not use each person's own login.".formatted(name),
                "Return to your client and call its tools.");
    }

    public static void requirePerson(User user) {
        if (user.isAccount()) {
            throw new Refusal(
                    403,
                    "Accounts cannot connect",
                    "%s is a virtual account, and only a person can consent.".formatted(user.name()),
                    "Use a person's token.");
        }
    }

    public static Refusal noAccess(User user, String server) {
        return new Refusal(
                403,
                "No access",
                "%s is not among the users of '%s'.".formatted(user.name(), server),
                "Ask the team that runs Sluice for access.");
    }

    static Refusal noSuchServer(String name) {
        return new Refusal(
                404,
                "No such server",
                "There is no server named '%s'.".formatted(Excerpt.of(name, 64)),
                "Check the link, or ask your client for a new one.");
    }
}
