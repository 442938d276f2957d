package dev.sluice.server.wiring;

import dev.sluice.core.call.CallObserver;
import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.log.RefusalLog;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.upstream.Transport;
import dev.sluice.core.upstream.UpstreamClient;
import dev.sluice.core.vault.Vault;
import dev.sluice.policy.secrets.SecretRedactor;
import dev.sluice.store.Store;

/** The call path, and the lists that go by the same rules. */
final class Calls {
    final ToolLists lists;
    final CallPath path;

    Calls(
            Installation installation,
            Vault vault,
            Pauses pauses,
            Transport transport,
            CallObserver observer,
            Workers workers) {
        Store store = installation.store();
        UpstreamClient upstream = new UpstreamClient(transport, vault);
        Catalog catalog = new Catalog(
                upstream, new Definitions(store.definitions(), store.revisions(), workers.store), installation.clock());
        this.lists = new ToolLists(vault, catalog);
        this.path = new CallPath(
                vault,
                catalog,
                upstream,
                store.revisions(),
                store.ledger(),
                new RefusalLog(store.ledger(), installation.clock()),
                new SecretRedactor(),
                observer);
    }
}
