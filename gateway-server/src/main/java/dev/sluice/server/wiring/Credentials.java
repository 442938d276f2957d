package dev.sluice.server.wiring;

import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.connections.ConnectionRoutes;
import dev.sluice.admin.connections.ConnectionService;
import dev.sluice.admin.connections.OverrideRoutes;
import dev.sluice.admin.connections.OverrideService;
import dev.sluice.auth.upstream.Registrations;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.vault.ConnectionStore;
import dev.sluice.core.vault.Grants;
import dev.sluice.core.vault.Leftovers;
import dev.sluice.core.vault.Overrides;
import dev.sluice.core.vault.Vault;
import dev.sluice.store.Store;
import dev.sluice.store.vault.SqlConnectionStore;
import dev.sluice.store.vault.SqlOverrideStore;
import dev.sluice.store.vault.SqlRegistrationStore;
import java.util.ArrayList;
import java.util.List;

/** The parts that hold what Sluice sends to upstreams on a caller's behalf. */
final class Credentials {
    final UpstreamOAuth oauth;
    final Grants grants;
    final Overrides overrides;
    final Vault vault;
    final ConnectionService connections;
    final OverrideService overriding;
    final List<ApiRoute> api = new ArrayList<>();

    Credentials(Installation installation, Outbound outbound, Workers workers) {
        Store store = installation.store();
        this.oauth = new UpstreamOAuth(
                outbound,
                new Registrations(
                        new SqlRegistrationStore(installation.store().database()), installation.sealer(), outbound),
                installation.clock());
        this.grants = new Grants(store.grants(), oauth, installation.sealer(), installation.clock());
        this.overrides =
                new Overrides(new SqlOverrideStore(store.database()), installation.sealer(), installation.clock());
        this.vault = new Vault(
                grants,
                overrides::find,
                oauth,
                store.revisions(),
                installation.clock(),
                workers.store,
                workers.outbound);

        ConnectionStore consents = new SqlConnectionStore(store.database());
        Leftovers leftovers = new Leftovers(consents, overrides);
        installation.running().duringChange((actor, before, after) -> leftovers.keepOnlyFor(after));

        this.connections = new ConnectionService(
                installation::registry,
                consents,
                overrides,
                store.users(),
                installation.activity(),
                installation.clock());
        api.addAll(new ConnectionRoutes(connections).routes());
        this.overriding =
                new OverrideService(installation::registry, overrides, store.users(), installation.activity());
        api.addAll(new OverrideRoutes(overriding).routes());
    }
}
