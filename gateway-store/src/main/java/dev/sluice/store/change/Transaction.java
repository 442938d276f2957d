package dev.sluice.store.change;

import dev.sluice.core.change.Change;
import dev.sluice.core.config.Values;
import dev.sluice.store.database.Database;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/**
 * A fully synced transaction that may publish changes. These run one at a time across all processes, so what one has
 * checked still holds when it commits, and revisions commit in order.
 */
public final class Transaction {
    static final int CHANGES_KEPT = 1000;

    private final Handle handle;

    private Transaction(Handle handle) {
        this.handle = handle;
    }

    public static <T> T run(Database database, Function<Transaction, T> work) {
        return database.run(connection -> connection.inTransaction(handle -> {
            // Locks this row on PostgreSQL, and the database on SQLite.
            handle.execute("UPDATE store SET revision = revision");
            return work.apply(new Transaction(handle));
        }));
    }

    public Handle handle() {
        return handle;
    }

    /** Moves the revision. */
    public void publish(Change.Kind kind, String key) {
        long revision = handle.createQuery("UPDATE store SET revision = revision + 1 RETURNING revision")
                .mapTo(long.class)
                .one();
        handle.execute(
                "INSERT INTO changes (revision, kind, subject) VALUES (?, ?, ?)", revision, Values.label(kind), key);
        handle.execute("DELETE FROM changes WHERE revision <= ?", revision - CHANGES_KEPT);
    }
}
