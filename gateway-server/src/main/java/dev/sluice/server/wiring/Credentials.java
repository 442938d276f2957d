package dev.sluice.server.wiring;

import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.vault.Grants;
import dev.sluice.core.vault.Overrides;
import dev.sluice.core.vault.Vault;
import dev.sluice.store.Store;
import dev.sluice.store.vault.SqlOverrideStore;

/** The parts that hold what Sluice sends to upstreams on a caller's behalf. */
final class Credentials {
    final UpstreamOAuth oauth;
    final Grants grants;
    final Overrides overrides;
    final Vault vault;

    Credentials(Installation installation, Outbound outbound, Workers workers) {
        Store store = installation.store();
        this.oauth = new UpstreamOAuth(outbound, installation.clock());
        this.grants = new Grants(store.grants(), oauth, installation.sealer(), installation.clock());
        this.overrides = new Overrides(new SqlOverrideStore(store.database()), installation.sealer(), installation.clock());
        this.vault = new Vault(grants, overrides::find, oauth, store.revisions(), installation.clock(), workers.store, workers.outbound);
    }
}
