package dev.sluice.store;

import dev.sluice.auth.ticket.TicketStore;
import dev.sluice.auth.token.TokenStore;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.vault.GrantStore;
import dev.sluice.store.catalog.SqlDefinitionStore;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;
import dev.sluice.store.database.StoreLocation;
import dev.sluice.store.identity.SqlUserStore;
import dev.sluice.store.log.SqlCallHistory;
import dev.sluice.store.log.SqlLedger;
import dev.sluice.store.ticket.SqlTicketStore;
import dev.sluice.store.token.SqlTokenStore;
import dev.sluice.store.vault.SqlGrantStore;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open store. Any number of processes may have the same one open. */
public final class Store implements AutoCloseable {
    private final Database database;
    private final Supplier<Executor> callersLoop;

    private volatile @Nullable SqlLedger ledger;
    private volatile boolean closed;

    private Store(Database database, Supplier<Executor> callersLoop) {
        this.database = database;
        this.callersLoop = callersLoop;
    }

    /**
     * Creates or migrates the store if need be.
     *
     * @param keys one of which must open the store's data keys
     * @param callersLoop the event loop that the calling thread is, or any loop if it is none
     * @throws StoreException with a message for the operator
     */
    public static Store open(StoreLocation location, Supplier<MasterKeys> keys, Supplier<Executor> callersLoop) {
        return new Store(Database.open(location, keys), callersLoop);
    }

    /** For the stores of features, each of which is built on this. */
    public Database database() {
        return database;
    }

    public UserStore users() {
        return new SqlUserStore(database);
    }

    public GrantStore grants() {
        return new SqlGrantStore(database);
    }

    public DefinitionStore definitions() {
        return new SqlDefinitionStore(database);
    }

    public TokenStore tokens() {
        return new SqlTokenStore(database);
    }

    public TicketStore tickets() {
        return new SqlTicketStore(database);
    }

    public CallHistory history() {
        return new SqlCallHistory(database);
    }

    /** The first use of this or of {@link #ledger()} blocks while it starts the writer, which most commands never need. */
    public Revisions revisions() {
        return started();
    }

    public Ledger ledger() {
        return started();
    }

    /** Whether its keys are current, and the last poll succeeded recently. True until the writer starts polling. Does not block. */
    public boolean isHealthy() {
        SqlLedger running = ledger;
        return !closed && !database.sealer().isOutdated() && (running == null || running.isHealthy());
    }

    /** How many of this process's calls are in the log without an outcome. Does not block. */
    public int openCalls() {
        SqlLedger running = ledger;
        return running == null ? 0 : running.openCalls();
    }

    /** Writes what is queued first. */
    @Override
    public synchronized void close() {
        closed = true;
        if (ledger != null) {
            ledger.close();
        }
        database.close();
    }

    private synchronized SqlLedger started() {
        if (ledger == null) {
            if (closed) {
                throw new StoreException("The store is closed");
            }
            ledger = new SqlLedger(database, callersLoop, InstantSource.system());
            ledger.onChange(change -> {
                if (change.affects(Change.Kind.KEYS, "")) {
                    database.sealer().onRotation();
                }
            });
        }
        return ledger;
    }
}
