package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.HostNames;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.ticket.Tickets;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Consents that are under way. The upstream holds a flow's {@code state} and the browser holds its ticket, in a cookie
 * of that flow's own. Only both together find it, so a forwarded consent URL neither finishes the flow nor spends it.
 */
final class Flows {
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    /** Ends the state of a flow whose cookie lies under loopback's other name. */
    private static final String AT_TWIN = ".twin";

    private final Tickets tickets;
    private final Connections connections;

    record Flow(
            Visitor visitor,
            String server,
            String binding,
            URI callback,
            Secret verifier,
            @Nullable URI client) {}

    Flows(Tickets tickets, Connections connections) {
        this.tickets = tickets;
        this.connections = connections;
    }

    Response start(Request request, PublicUrl publicUrl, Visitor visitor, Target target, @Nullable URI client) {
        String state = Randoms.secret() + (new HostNames(publicUrl).isAtTwin(request) ? AT_TWIN : "");
        Flow flow = new Flow(
                visitor,
                target.server().name(),
                target.oauth().binding(),
                publicUrl.oauthCallback(),
                new Secret(Randoms.secret()),
                client);
        Secret ticket = tickets.issue(purpose(state), flow, LIFETIME);
        return Response.redirect(connections.consentUrl(
                        target.server(), target.oauth(), flow.callback(), state, flow.verifier()))
                .cookie(new Cookies(publicUrl).set(cookie(state), ticket.reveal(), LIFETIME));
    }

    /** Where to send a callback so that it meets its cookie, if that is not here. */
    Optional<URI> elsewhere(Request request, PublicUrl publicUrl, String state) {
        HostNames hosts = new HostNames(publicUrl);
        return hosts.twin()
                .filter(twin -> state.endsWith(AT_TWIN) && hosts.isAtPublicUrl(request))
                .map(PublicUrl::oauthCallback);
    }

    /** @throws Refusal unless this browser started the flow, and lately */
    Flow finish(Request request, PublicUrl publicUrl, String state) {
        String ticket = new Cookies(publicUrl)
                .read(request, cookie(state))
                .orElseThrow(() -> new Refusal(
                        400,
                        "Not started in this browser",
                        "This consent was started in another browser, or is already over. Nothing was connected by this visit.",
                        "Open the link from your own client in this browser, with cookies allowed for %s."
                                .formatted(publicUrl.origin())));
        return tickets.redeem(purpose(state), ticket, Flow.class)
                .orElseThrow(() -> new Refusal(
                        400,
                        "This consent has expired",
                        "A consent works once, within %d minutes of its start.".formatted(LIFETIME.toMinutes()),
                        Connections.START_AGAIN));
    }

    static String cookie(String state) {
        return "flow_" + Digests.sha256(state).substring(0, 8);
    }

    private static String purpose(String state) {
        return "connect flow " + state;
    }
}
