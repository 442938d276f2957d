package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.HostNames;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.session.Sessions;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.util.Optional;

/** One request to {@code /connect/{server}}: finds out who is there, and sends them on to consent. */
final class Entrance {
    private static final String FOR = "for";

    private final Request request;
    private final Registry registry;
    private final Visitors visitors;
    private final Consents consents;
    private final ConnectLinks links;
    private final String server;
    private final Cookies cookies;
    private final Doorway doorway;

    Entrance(
            Request request,
            Registry registry,
            Visitors visitors,
            Sessions sessions,
            Consents consents,
            ConnectLinks links) {
        this.request = request;
        this.registry = registry;
        this.visitors = visitors;
        this.consents = consents;
        this.links = links;
        this.server = request.path("server");
        this.cookies = new Cookies(registry.publicUrl());
        try {
            Values.name(server);
        } catch (IllegalArgumentException notAName) {
            throw Target.noSuchServer(server);
        }
        String selfLink =
                Form.copyOf(request.query(), FOR).appendTo(URI.create(path())).toString();
        this.doorway = new Doorway(request, registry, visitors, sessions, selfLink, server);
    }

    Response enter() {
        Optional<String> token = request.bearerToken();
        if (token.isPresent()) {
            // Never moved to another host name first: the client would drop its Authorization header on the way.
            return doorway.withToken(token.get(), this::proceed);
        }
        return new HostNames(registry.publicUrl())
                .move(request, path(), FOR, ConnectLinks.PARAMETER)
                .orElseGet(this::receiveBrowser);
    }

    Response signIn() {
        return doorway.paste(proof -> proof != Visitor.Proof.CLIENT_TOKEN);
    }

    private Response receiveBrowser() {
        String ticket = request.query().get(ConnectLinks.PARAMETER);
        Optional<Visitors.Present> invited = Optional.ofNullable(ticket)
                .flatMap(secret -> links.redeem(server, secret))
                .flatMap(visitors::check);
        if (invited.isPresent()) {
            return proceed(invited.get()).cookie(visitors.signIn(invited.get().visitor(), cookies));
        }
        return visitors.signedIn(request, cookies, any -> true)
                .map(this::proceed)
                .orElseGet(() -> ticket == null
                        ? doorway.welcome(
                                "Connect to " + server,
                                "Sign in to Sluice first, so that the connection is yours alone.")
                        : doorway.askAgain(401, "This link is spent", "It has been used, or has expired."));
    }

    private Response proceed(Visitors.Present present) {
        User user = present.caller().user();
        if (!request.query().getOrDefault(FOR, user.id()).equals(user.id())) {
            return doorway.ask(
                    403,
                    Page.of(
                            Page.Tone.BAD,
                            "This link is for somebody else",
                            "You are signed in as %s, and the link was made for another user.".formatted(user.name()),
                            "If somebody sent it to you, close this tab. To sign in as another user, paste that token."));
        }
        return consents.start(request, registry, present, server, null);
    }

    private String path() {
        return "/connect/" + server;
    }
}
