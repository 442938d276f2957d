package dev.sluice.auth.signin;

import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.connect.Connections;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.auth.user.LoginStore;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Signing in with Snowflake, whose one consent also makes the connection. A login signs in as the user that it is tied
 * to, by an invitation or by being named as their email address. Having connected it is not enough: a token can do that.
 */
public record SnowflakeSignIn(
        Trips trips,
        Connections connections,
        LoginStore logins,
        Standings standings,
        Supplier<SignInSettings> settings) {
    private static final Logger LOG = LoggerFactory.getLogger(SnowflakeSignIn.class);

    Response start(Request request, PublicUrl publicUrl, Server server) {
        OAuthSettings oauth = (OAuthSettings) server.auth();
        Trips.Trip trip = trips.plan(request, server.name(), oauth.binding());
        URI callback = publicUrl.oauthCallback();
        return trips.depart(
                trip,
                connections.consentUrl(server, oauth, callback, trip.state(), trip.verifier()),
                callback,
                publicUrl);
    }

    /** Empty if the callback is not that of a sign-in. */
    public Optional<Response> finish(Request request, Registry registry) {
        PublicUrl publicUrl = registry.publicUrl();
        return Trips.isReturning(request)
                ? Optional.of(trips.arrive(
                        request, publicUrl.oauthCallback(), publicUrl, trip -> identify(request, registry, trip)))
                : Optional.empty();
    }

    private Trips.Arrival identify(Request request, Registry registry, Trips.Trip trip) {
        Server server = settings.get().snowflakeServer(trip.via()).orElse(null);
        if (server == null
                || !(server.auth() instanceof OAuthSettings oauth)
                || !oauth.binding().equals(trip.binding())) {
            throw Connections.serverChanged(trip.via());
        }
        UpstreamOAuth.Consent consent = connections.exchange(
                request, server, oauth, registry.publicUrl().oauthCallback(), trip.verifier());
        String login = consent.login().user();
        if (login == null || login.isBlank()) {
            throw new AuthenticationException("Snowflake did not say who signed in.");
        }
        String account = SignInSettings.account(server);
        User user = logins.owner(account, login)
                .or(() -> email(login)
                        .filter(email -> !isAdmin(email, registry.directory()))
                        .flatMap(email -> logins.claim(account, login, email)))
                .orElseThrow(
                        () -> new Refusal(
                                403,
                                "Sluice does not know this login",
                                "Snowflake signed you in as %s, which is not linked to a user of Sluice."
                                        .formatted(Excerpt.of(login, 200)),
                                "Ask the team that runs Sluice for a sign-in link, which `sluice user link EMAIL` prints. You need it only once."));
        standings
                .caller(user.id(), Scope.MCP, "browser")
                .ifPresent(caller -> connect(registry, server, caller, consent));
        return new Trips.Arrival(user, account);
    }

    /** Somebody who may not use this server, such as an approver, still signs in. */
    private void connect(Registry registry, Server server, Caller caller, UpstreamOAuth.Consent consent) {
        try {
            connections.store(connections.target(registry, server.name(), caller), consent);
        } catch (Refusal refusal) {
            LOG.info("User {} signed in without connecting: {}", caller.user().id(), refusal.getMessage());
        }
    }

    private Optional<String> email(String login) {
        String domain = settings.get().emailDomain();
        try {
            return Optional.of(User.email(login.contains("@") || domain == null ? login : login + "@" + domain));
        } catch (IllegalArgumentException notAnAddress) {
            return Optional.empty();
        }
    }

    /** Whoever can create Snowflake users must not thereby become an admin of Sluice. */
    private static boolean isAdmin(String email, Directory directory) {
        return directory
                .admins()
                .include(directory.member(new Caller(new User("", email), Set.of(), Scope.API, "browser")));
    }
}
