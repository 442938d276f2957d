package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.upstream.Form;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.auth.user.LoginStore;
import dev.sluice.core.connector.Login;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A known user's trip to an upstream's consent and back. A grant is stored only once every check has passed. */
public final class Consents {
    private final Flows flows;
    private final Visitors visitors;
    private final Connections connections;
    private final LoginStore logins;
    private final Supplier<SignInSettings> signIn;

    public Consents(
            Tickets tickets,
            Visitors visitors,
            Connections connections,
            LoginStore logins,
            Supplier<SignInSettings> signIn) {
        this.flows = new Flows(tickets, connections);
        this.visitors = visitors;
        this.connections = connections;
        this.logins = logins;
        this.signIn = signIn;
    }

    /**
     * Sends the browser to the upstream.
     *
     * @param client where an MCP client awaits the browser afterwards, however the consent ends
     * @throws Refusal if they may not connect
     */
    public Response start(
            Request request, Registry registry, Visitors.Present present, String server, @Nullable URI client) {
        return flows.start(
                request,
                registry.publicUrl(),
                present.visitor(),
                connections.target(registry, server, present.caller()),
                client);
    }

    Response finish(Request request, Registry registry) {
        String state = request.query().getOrDefault("state", "");
        Optional<URI> elsewhere = flows.elsewhere(request, registry.publicUrl(), state);
        if (elsewhere.isPresent()) {
            Form answer = Form.copyOf(request.query(), "state", "code", "iss", "error", "error_description");
            return Response.redirect(answer.appendTo(elsewhere.get()));
        }
        Flows.Flow flow = flows.finish(request, registry.publicUrl(), state);
        Response.Cookie spent = new Cookies(registry.publicUrl()).delete(Flows.cookie(state));
        URI client = flow.client();
        try {
            Page connected = connect(request, registry, flow);
            return (client == null ? Pages.render(200, connected) : Response.redirect(client)).cookie(spent);
        } catch (Refusal refusal) {
            return (client == null ? refusal : refusal.offering("Return to your client without connecting", client))
                    .response()
                    .cookie(spent);
        }
    }

    private Page connect(Request request, Registry registry, Flows.Flow flow) {
        Visitors.Present present = visitors.check(flow.visitor())
                .orElseThrow(() -> new Refusal(
                        403,
                        "You are no longer signed in",
                        "The token or session that started this consent is no longer valid.",
                        "Sign in, and start again."));
        Target target = connections.target(registry, flow.server(), present.caller());
        if (!target.oauth().binding().equals(flow.binding())) {
            throw Connections.serverChanged(flow.server());
        }
        UpstreamOAuth.Consent consent =
                connections.exchange(request, target.server(), target.oauth(), flow.callback(), flow.verifier());
        connections.store(target, consent);
        return connected(target, consent.login(), tie(flow.visitor(), target, consent.login()));
    }

    /** Only after an invitation. If a token could choose the login that signs its user in, it would open the console. */
    private boolean tie(Visitor visitor, Target target, Login login) {
        return visitor.proof() == Visitor.Proof.INVITATION
                && login.user() != null
                && signIn.get().snowflakeServer(target.server().name()).isPresent()
                && logins.tie(SignInSettings.account(target.server()), login.user(), target.user());
    }

    private static Page connected(Target target, Login login, boolean signsIn) {
        List<Page.Fact> facts =
                new ArrayList<>(List.of(new Page.Fact("You", target.user().name())));
        Optional.ofNullable(login.user()).ifPresent(user -> facts.add(new Page.Fact("Login", user)));
        Optional.ofNullable(login.role()).ifPresent(role -> facts.add(new Page.Fact("Role", role)));
        return Page.of(
                        Page.Tone.GOOD,
                        "Connected to " + target.server().name(),
                        "Your calls now run under your own login."
                                + (signsIn ? " It also signs you in to Sluice." : ""),
                        "Return to your client and ask again. You can close this tab.")
                .stating(facts);
    }
}
