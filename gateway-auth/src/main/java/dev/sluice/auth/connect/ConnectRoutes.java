package dev.sluice.auth.connect;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.vault.Grants;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** {@code /connect/{server}}, {@code /oauth/callback} and their stylesheet. */
public final class ConnectRoutes {
    private final Supplier<Registry> registry;
    private final Revisions revisions;
    private final Visitors visitors;
    private final Flows flows;
    private final ConnectLinks links;
    private final Callback callback;

    public ConnectRoutes(
            Supplier<Registry> registry,
            BearerAuthenticator bearer,
            UserStore users,
            Tickets tickets,
            UpstreamOAuth upstream,
            Grants grants,
            Sealer sealer,
            Revisions revisions,
            InstantSource clock) {
        this.registry = registry;
        this.revisions = revisions;
        this.visitors = new Visitors(bearer, users, sealer, clock);
        this.flows = new Flows(tickets, upstream);
        this.links = new ConnectLinks(registry, tickets);
        this.callback = new Callback(flows, visitors, upstream, grants);
    }

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/connect/{server}",
                        page((request, current) -> entrance(request, current).enter())),
                Route.post(
                        "/connect/{server}",
                        page((request, current) -> entrance(request, current).signIn())),
                Route.get("/oauth/callback", page(callback::handle)),
                Pages.stylesheet());
    }

    private Entrance entrance(Request request, Registry current) {
        return new Entrance(request, current, visitors, flows, links);
    }

    private Function<Request, Response> page(BiFunction<Request, Registry, Response> handler) {
        return request -> {
            try {
                // So that a revocation by any process holds here.
                Futures.await(revisions.catchUp());
                return handler.apply(request, registry.get());
            } catch (Refusal refusal) {
                return refusal.response();
            } catch (ProblemException e) {
                return new Refusal(
                                503,
                                "Not available just now",
                                e.problem().cause(),
                                e.problem().remedy())
                        .response();
            }
        };
    }
}
