package dev.sluice.auth.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Csrf;
import dev.sluice.auth.browser.HostNames;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;

/** One request to {@code /connect/{server}}: finds out who is there, and sends them on to consent. */
final class Entrance {
    private static final String FOR = "for";
    private static final String MOVED = "moved";
    private static final String PASTE = "Paste the token that your MCP client uses.";

    private final Request request;
    private final Registry registry;
    private final Visitors visitors;
    private final Flows flows;
    private final ConnectLinks links;
    private final String server;
    private final Cookies cookies;

    Entrance(Request request, Registry registry, Visitors visitors, Flows flows, ConnectLinks links) {
        this.request = request;
        this.registry = registry;
        this.visitors = visitors;
        this.flows = flows;
        this.links = links;
        this.server = request.path("server");
        this.cookies = new Cookies(registry.publicUrl());
        try {
            Values.name(server);
        } catch (IllegalArgumentException notAName) {
            throw Target.noSuchServer(server);
        }
    }

    Response enter() {
        Optional<String> token = request.bearerToken();
        if (token.isPresent()) {
            // Never moved to another host name first: the client would drop its Authorization header on the way.
            return withToken(token.get(), this::proceed);
        }
        if (isBrowserAtAnotherHost()) {
            return Response.redirect(Form.copyOf(request.query(), FOR, ConnectLinks.PARAMETER)
                    .with(MOVED, "1")
                    .appendTo(registry.publicUrl().resolve(path())));
        }
        String ticket = request.query().get(ConnectLinks.PARAMETER);
        Optional<Visitor> invited = Optional.ofNullable(ticket).flatMap(secret -> links.redeem(server, secret));
        if (invited.isPresent()) {
            return proceed(invited.get()).cookie(visitors.signIn(invited.get(), cookies));
        }
        return visitors.signedIn(request, cookies)
                .map(this::proceed)
                .orElseGet(() -> ticket == null
                        ? welcome()
                        : askAgain(401, "This link is spent", "It has been used, or has expired."));
    }

    Response signIn() {
        if (!new Csrf(cookies).accepts(request)) {
            return askAgain(403, "Try that again", "The form was too old, or came from another site.");
        }
        String pasted = request.form().getOrDefault("token", "").strip();
        return withToken(
                requireNonNullElse(Bearer.token(pasted), pasted),
                visitor ->
                        Response.empty(303).header("Location", selfLink()).cookie(visitors.signIn(visitor, cookies)));
    }

    private Response withToken(String token, Function<Visitor, Response> next) {
        try {
            Caller caller = visitors.authenticate(token);
            return caller.scope() == Scope.MCP
                    ? next.apply(visitors.provedBy(token, caller, registry.directory()))
                    : askAgain(403, "That token is for the API", "Connecting needs a token of scope mcp.");
        } catch (AuthenticationException e) {
            return askAgain(401, "That token did not work", requireNonNull(e.getMessage()));
        }
    }

    private Response proceed(Visitor visitor) {
        Caller caller = visitors.caller(visitor).orElse(null);
        if (caller == null) {
            return welcome();
        }
        if (!request.query().getOrDefault(FOR, visitor.userId()).equals(visitor.userId())) {
            return ask(
                    403,
                    Page.of(
                            Page.Tone.BAD,
                            "This link is for somebody else",
                            "You are signed in as %s, and the link was made for another user."
                                    .formatted(caller.user().name()),
                            "If somebody sent it to you, close this tab. To sign in as another user, paste that token."));
        }
        return flows.start(request, registry.publicUrl(), visitor, Target.of(registry, server, caller));
    }

    private Response welcome() {
        return ask(
                401,
                Page.of(
                        Page.Tone.PLAIN,
                        "Connect to " + server,
                        "Sign in to Sluice first, so that the connection is yours alone.",
                        PASTE + " Never paste one that somebody else sent you."));
    }

    private Response askAgain(int status, String title, String cause) {
        return ask(status, Page.of(Page.Tone.BAD, title, cause, PASTE));
    }

    private Response ask(int status, Page page) {
        return new Csrf(cookies)
                .protect(request, csrf -> Pages.render(status, page.with(new Page.TokenForm(selfLink(), csrf))));
    }

    /** Once only, since a proxy that rewrites {@code Host} would make it seem so for ever. */
    private boolean isBrowserAtAnotherHost() {
        return request.header("Accept").orElse("").contains("text/html")
                && !new HostNames(registry.publicUrl()).isAtPublicUrl(request)
                && !request.query().containsKey(MOVED);
    }

    /** Relative, so that it stays with the host that holds the cookies. */
    private String selfLink() {
        return Form.copyOf(request.query(), FOR).appendTo(URI.create(path())).toString();
    }

    private String path() {
        return "/connect/" + server;
    }
}
