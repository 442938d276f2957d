package dev.sluice.auth.signin;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.HostNames;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.connect.Visitors;
import dev.sluice.auth.session.ReturnTo;
import dev.sluice.auth.session.Sessions;
import dev.sluice.auth.session.SignInLinks;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.Map;

/** {@code /signin}, {@code /signin/callback} and {@code /signout}. */
public record SignInRoutes(
        PageHandlers pages,
        Sessions sessions,
        SignInLinks links,
        UserStore users,
        Trips trips,
        ProviderSignIn providers,
        SnowflakeSignIn snowflake) {
    public List<Route> routes() {
        return List.of(
                Route.get(Sessions.SIGN_IN, pages.of(this::enter)),
                Route.get(ProviderSignIn.CALLBACK, pages.of(providers::finish)),
                Route.post(Sessions.SIGN_OUT, pages.of(this::signOut)));
    }

    private Response enter(Request request, Registry registry) {
        return new HostNames(registry.publicUrl())
                .move(request, Sessions.SIGN_IN, SignInLinks.PARAMETER, "provider", "server", ReturnTo.PARAMETER)
                .orElseGet(() -> signIn(request, registry.publicUrl()));
    }

    private Response signIn(Request request, PublicUrl publicUrl) {
        Map<String, String> query = request.query();
        SignInSettings settings = sessions.settings();
        String ticket = query.get(SignInLinks.PARAMETER);
        if (ticket != null) {
            return trips.admit(
                    request, publicUrl, () -> new Trips.Arrival(invited(ticket), null), ReturnTo.of(request));
        }
        return settings.provider(query.getOrDefault("provider", ""))
                .map(provider -> providers.start(request, publicUrl, provider))
                .or(() -> settings.snowflakeServer(query.getOrDefault("server", ""))
                        .map(server -> snowflake.start(request, publicUrl, server)))
                .or(() -> sessions.caller(request).map(caller -> signedIn(request, publicUrl, caller.user())))
                .orElseGet(() -> choose(request, publicUrl, settings));
    }

    private User invited(String ticket) {
        return links.redeem(ticket)
                .flatMap(users::findById)
                .orElseThrow(() -> new Refusal(
                        401,
                        "This link is spent",
                        "It has been used, or has expired.",
                        "Ask the team that runs Sluice for another."));
    }

    private Response choose(Request request, PublicUrl publicUrl, SignInSettings settings) {
        if (settings.providers().size() == 1 && settings.snowflakeServers().isEmpty()) {
            return providers.start(request, publicUrl, settings.providers().get(0));
        }
        List<Page.Link> ways = sessions.waysIn(ReturnTo.of(request), "");
        if (ways.isEmpty()) {
            throw new Refusal(
                    401,
                    "Sign in with a link",
                    settings.isAccountUndecided()
                            ? "The servers are in several Snowflake accounts, and sign_in.snowflake_server does not say which signs people in."
                            : "No identity provider signs browsers in here.",
                    "Ask the team that runs Sluice for a one-use sign-in link.");
        }
        return Pages.render(
                200,
                Page.of(
                                Page.Tone.PLAIN,
                                "Sign in",
                                "Sluice needs to know who you are.",
                                "Use the login that you use at work.")
                        .offering(ways));
    }

    private Response signedIn(Request request, PublicUrl publicUrl, User user) {
        String returnTo = ReturnTo.of(request);
        if (!returnTo.equals(ReturnTo.DEFAULT)) {
            return Response.redirect(publicUrl.resolve(returnTo));
        }
        boolean isInvited = sessions.of(request)
                .filter(session -> session.authority() == null)
                .isPresent();
        List<Page.Link> linking = sessions.settings().snowflakeServers().stream()
                .filter(any -> isInvited)
                .map(server -> new Page.Link(
                        "Link your Snowflake login on " + server.name(), publicUrl.connect(server.name(), user.id())))
                .toList();
        Page page = Page.of(
                        Page.Tone.GOOD,
                        "Signed in",
                        "This browser is signed in as %s.".formatted(user.name()),
                        linking.isEmpty()
                                ? "You can close this tab."
                                : "Link your Snowflake login now, and it will sign you in from then on.")
                .offering(linking);
        return sessions.protect(
                request,
                csrf -> Pages.render(
                        200,
                        page.with(new Page.Decision(
                                Sessions.SIGN_OUT,
                                csrf,
                                user.id(),
                                List.of(new Page.Button("sign_out", "Sign out"))))));
    }

    private Response signOut(Request request, Registry registry) {
        if (!sessions.accepts(request)) {
            throw Refusal.staleForm();
        }
        Page page = Page.of(
                        Page.Tone.GOOD,
                        "Signed out",
                        "This browser is no longer signed in to Sluice.",
                        "Your MCP clients stay signed in.")
                .offering(sessions.waysIn(ReturnTo.DEFAULT, ""));
        return Pages.render(200, page)
                .cookie(sessions.end(request))
                .cookie(Visitors.signOut(new Cookies(registry.publicUrl())));
    }
}
