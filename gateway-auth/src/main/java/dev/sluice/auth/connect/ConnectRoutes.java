package dev.sluice.auth.connect;

import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** {@code /connect/{server}}, {@code /oauth/callback} and their stylesheet. */
public record ConnectRoutes(
        PageHandlers pages, Visitors visitors, Sessions sessions, Consents consents, ConnectLinks links) {
    /** {@code signIns} answers the callbacks that belong to a sign-in, since an upstream knows one redirect URI. */
    public List<Route> routes(BiFunction<Request, Registry, Optional<Response>> signIns) {
        return List.of(
                Route.get(
                        "/connect/{server}",
                        pages.of((request, registry) ->
                                entrance(request, registry).enter())),
                Route.post(
                        "/connect/{server}",
                        pages.of((request, registry) ->
                                entrance(request, registry).signIn())),
                Route.get(
                        "/oauth/callback",
                        pages.of((request, registry) ->
                                signIns.apply(request, registry).orElseGet(() -> consents.finish(request, registry)))),
                Pages.stylesheet());
    }

    private Entrance entrance(Request request, Registry registry) {
        return new Entrance(request, registry, visitors, sessions, consents, links);
    }
}
