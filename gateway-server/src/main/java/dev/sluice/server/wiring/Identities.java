package dev.sluice.server.wiring;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.connect.ConnectRoutes;
import dev.sluice.auth.idp.JwtAuthenticator;
import dev.sluice.auth.token.AccessTokenAuthenticator;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.http.Route;
import dev.sluice.core.vault.Grants;
import dev.sluice.core.vault.Vault;
import dev.sluice.store.Store;
import java.time.InstantSource;
import java.util.List;

/** The parts that know who a caller is, and whose upstream tokens are whose. */
final class Identities {
    final BearerAuthenticator bearer;
    final Vault vault;
    final List<Route> routes;

    Identities(Installation installation, Outbound outbound, Workers workers) {
        Store store = installation.store();
        InstantSource clock = installation.clock();
        UpstreamOAuth upstream = new UpstreamOAuth(outbound, clock);
        Grants grants = new Grants(store.grants(), upstream, installation.sealer(), clock);
        this.bearer = new BearerAuthenticator(
                installation::registry,
                List.of(
                        new AccessTokenAuthenticator(store.tokens(), store.revisions(), clock, workers.store),
                        new JwtAuthenticator(
                                () -> installation.configuration().providers(),
                                store.users(),
                                outbound,
                                store.revisions(),
                                clock,
                                workers.store,
                                workers.outbound)));
        this.vault = new Vault(grants, store.revisions(), clock, workers.store, workers.outbound);
        this.routes = new ConnectRoutes(
                        installation::registry,
                        bearer,
                        store.users(),
                        installation.tickets(),
                        upstream,
                        grants,
                        installation.sealer(),
                        store.revisions(),
                        clock)
                .routes();
    }
}
