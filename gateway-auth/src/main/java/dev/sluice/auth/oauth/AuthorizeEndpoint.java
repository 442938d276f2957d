package dev.sluice.auth.oauth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.client.Clients;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.connect.Connections;
import dev.sluice.auth.connect.Consents;
import dev.sluice.auth.connect.Doorway;
import dev.sluice.auth.connect.Target;
import dev.sluice.auth.connect.Visitor;
import dev.sluice.auth.connect.Visitors;
import dev.sluice.auth.grant.TokenIssuer;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.async.Futures;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.core.vault.Vault;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/**
 * One browser trip: sign-in, consent to the client, the upstream's consent, and back with a code. Consent is asked for
 * every time, since any program can present a public client's id.
 */
public record AuthorizeEndpoint(
        Clients clients,
        TokenIssuer issuer,
        Sessions sessions,
        Visitors visitors,
        Connections connections,
        Consents consents,
        Vault vault) {
    private static final String RETURN = "Return to your client";

    Response handle(Request request, Registry registry) {
        Map<String, String> query = request.query();
        if (request.form().containsKey("token")) {
            return doorway(request, registry, "").paste(AuthorizeEndpoint::suffices);
        }
        Optional<Visitors.Present> present =
                visitors.signedIn(request, new Cookies(registry.publicUrl()), AuthorizeEndpoint::suffices);
        if (present.isEmpty() && clients.isFetched(query.getOrDefault("client_id", ""))) {
            // Strangers cannot have Sluice fetch anything.
            return signIn(request, registry, "");
        }
        Reply reply = Reply.to(query, clients, registry.publicUrl());
        try {
            Ask ask = Ask.parse(query, registry.publicUrl());
            return present.isPresent()
                    ? consent(request, registry, reply, ask, present.get())
                    : signIn(request, registry, requireNonNullElse(ask.server(), ""));
        } catch (OAuthException e) {
            if (reply.isSafeUnasked() || present.isPresent()) {
                return Response.redirect(reply.refused(e.error()));
            }
            throw new Refusal(
                            400,
                            "The client's request is not valid",
                            "%s (%s)".formatted(e.getMessage(), e.error().getCode()),
                            "If somebody sent you this link, close the tab.")
                    .offering("Go on to " + reply.redirect().getHost(), reply.refused(e.error()));
        } catch (Refusal refusal) {
            throw refusal.offering(RETURN, denied(reply, String.valueOf(refusal.getMessage())));
        }
    }

    /** A JWT or a client's token would turn an hour's credential into months of refreshing. */
    private static boolean suffices(Visitor.Proof proof) {
        return proof.isSession() || proof == Visitor.Proof.PERSONAL_TOKEN;
    }

    private Response signIn(Request request, Registry registry, String server) {
        return sessions.settings().providers().isEmpty()
                ? doorway(request, registry, server)
                        .welcome("Sign in to Sluice", "Your MCP client wants to act as you.")
                : Response.redirect(sessions.signInUrl(Ask.link(request.query())));
    }

    private Doorway doorway(Request request, Registry registry, String server) {
        return new Doorway(request, registry, visitors, sessions, Ask.link(request.query()), server);
    }

    private Response consent(Request request, Registry registry, Reply reply, Ask ask, Visitors.Present present) {
        User user = present.caller().user();
        Mount server = allowed(ask.serverFor(present.caller(), registry), present.caller(), registry);
        // One is chained into this trip. A virtual server's others are offered by its connect tool.
        Optional<Server> connects = server.sources().stream()
                .filter(source -> source.isPerUser() && needsConnecting(present.caller(), source))
                .findFirst();
        if (!request.method().equals("POST")) {
            return sessions.protect(
                    request,
                    csrf -> Pages.render(
                            200,
                            ConsentPage.of(
                                    reply, user, server, connects.isPresent(), Ask.link(request.query()), csrf)));
        }
        if (!sessions.accepts(request) || !user.id().equals(request.form().get("shown_to"))) {
            throw Refusal.staleForm();
        }
        String decision = request.form().getOrDefault("decision", "");
        if (!decision.equals(ConsentPage.ALLOW) && !decision.equals(ConsentPage.ALLOW_ONLY)) {
            return Response.redirect(denied(reply, "The user did not allow access."));
        }
        Visitor visitor = present.visitor();
        clients.keep(reply.client());
        URI granted = reply.granted(issuer.code(
                user,
                reply.client(),
                server.name(),
                reply.redirect(),
                ask.challenge(),
                visitor.proof().isSession() ? null : visitor.receipt()));
        return connects.isPresent() && decision.equals(ConsentPage.ALLOW)
                ? consents.start(request, registry, present, connects.get().name(), granted)
                : Response.redirect(granted);
    }

    private Mount allowed(String server, Caller caller, Registry registry) {
        Target.requirePerson(caller.user());
        if (!Resources.isOpenTo(caller, server, registry)) {
            throw Target.noAccess(caller.user(), server);
        }
        connections.refuseIfPaused(server, caller.user());
        return registry.mount(server).orElseThrow();
    }

    /** Any other trouble with their credential is not one that consenting again would cure. */
    private boolean needsConnecting(Caller caller, Server server) {
        return vault.credential(caller, server)
                .handle((credential, failure) ->
                        failure != null && Futures.cause(failure) instanceof NotConnectedException)
                .join();
    }

    private static URI denied(Reply reply, String why) {
        return reply.refused(new OAuthException(OAuth2Error.ACCESS_DENIED, why).error());
    }
}
