package dev.sluice.server.wiring;

import dev.sluice.core.call.CallObserver;
import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.CallRecorder;
import dev.sluice.core.call.Rehearsal;
import dev.sluice.core.call.Resolver;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.trace.Tracing;
import dev.sluice.core.upstream.Transport;
import dev.sluice.core.upstream.UpstreamClient;
import dev.sluice.core.vault.Vault;
import dev.sluice.snowflake.api.HistoryCanceller;
import dev.sluice.store.Store;

/** The call path, and the lists that go by the same rules. */
final class Calls {
    final ToolLists lists;
    final CallPath path;
    final Rehearsal rehearsal;
    private final Store store;
    private final HistoryCanceller canceller;

    Calls(
            Installation installation,
            Vault vault,
            Pauses pauses,
            Policing policing,
            Transport transport,
            CallObserver observer,
            Tracing tracing,
            Workers workers) {
        this.store = installation.store();
        this.canceller = policing.canceller;
        UpstreamClient upstream = new UpstreamClient(transport, vault);
        Definitions definitions = new Definitions(store.definitions(), store.revisions(), workers.store);
        Catalog catalog = new Catalog(upstream, definitions, installation.clock());
        Resolver resolver = new Resolver(vault, catalog, pauses);

        this.lists = new ToolLists(vault, catalog);
        this.path = new CallPath(
                resolver,
                policing.stages,
                upstream,
                store.revisions(),
                policing.screen,
                new CallRecorder(store.ledger(), policing.screen, observer, tracing, installation.clock()));
        this.rehearsal = new Rehearsal(resolver, definitions, policing.stages, policing.tallies);
    }

    int open() {
        return store.openCalls();
    }

    /** Whether none is open, and no abandoned query is still being cancelled. */
    boolean areOver() {
        return open() == 0 && canceller.isIdle();
    }
}
