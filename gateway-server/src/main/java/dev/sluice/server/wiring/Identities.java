package dev.sluice.server.wiring;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.connect.ConnectRoutes;
import dev.sluice.auth.idp.JwtAuthenticator;
import dev.sluice.auth.token.AccessTokenAuthenticator;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.http.Route;
import dev.sluice.core.pause.Pauses;
import dev.sluice.store.Store;
import java.time.InstantSource;
import java.util.List;

/** The parts that know who a caller is. */
final class Identities {
    final BearerAuthenticator bearer;
    final List<Route> routes;

    Identities(Installation installation, Credentials credentials, Pauses pauses, Outbound outbound, Workers workers) {
        Store store = installation.store();
        InstantSource clock = installation.clock();

        this.bearer = new BearerAuthenticator(
                installation::registry,
                List.of(
                        new AccessTokenAuthenticator(store.tokens(), store.revisions(), clock, workers.store),
                        new JwtAuthenticator(
                                () -> installation.configuration().auth().providers(),
                                store.users(),
                                outbound,
                                store.revisions(),
                                clock,
                                workers.store,
                                workers.outbound)));

        this.routes = new ConnectRoutes(
                        installation::registry,
                        bearer,
                        store.users(),
                        installation.tickets(),
                        credentials.oauth,
                        credentials.grants,
                        installation.sealer(),
                        store.revisions(),
                        clock)
                .routes();
    }
}
