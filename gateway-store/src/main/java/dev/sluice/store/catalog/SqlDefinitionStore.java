package dev.sluice.store.catalog;

import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.change.Change;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jdbi.v3.core.Handle;

/** A write that changes nothing leaves the revision alone. */
public final class SqlDefinitionStore implements DefinitionStore {
    private final Database database;

    public SqlDefinitionStore(Database database) {
        this.database = database;
    }

    @Override
    public List<StoredDefinition> definitions(String server) {
        return database.run(handle -> handle.select("SELECT * FROM definitions WHERE server = ? ORDER BY tool", server)
                .map((row, context) ->
                        new StoredDefinition(row.getString("tool"), row.getString("latest"), row.getString("recorded")))
                .list());
    }

    @Override
    public void atomically(Runnable work) {
        Transaction.run(database, transaction -> {
            work.run();
            return work;
        });
    }

    @Override
    public void save(String server, List<StoredDefinition> seen) {
        change(
                server,
                handle -> seen.stream()
                        .mapToInt(definition -> save(handle, server, definition))
                        .sum());
    }

    @Override
    public boolean accept(String server, String tool, String reviewed) {
        return change(
                server,
                handle -> handle.execute(
                        "UPDATE definitions SET recorded = latest WHERE server = ? AND tool = ? AND latest = ?",
                        server,
                        tool,
                        reviewed));
    }

    private boolean change(String server, ToIntFunction<Handle> rowsChanged) {
        return Transaction.run(database, transaction -> {
            boolean changed = rowsChanged.applyAsInt(transaction.handle()) > 0;
            if (changed) {
                transaction.publish(Change.Kind.DEFINITIONS, server);
            }
            return changed;
        });
    }

    private static int save(Handle handle, String server, StoredDefinition definition) {
        return handle.createUpdate("""
                INSERT INTO definitions (server, tool, latest, recorded) VALUES (:server, :tool, :latest, :recorded)
                ON CONFLICT (server, tool) DO UPDATE
                SET latest = excluded.latest, recorded = coalesce(definitions.recorded, excluded.recorded)
                WHERE definitions.latest <> excluded.latest
                   OR (definitions.recorded IS NULL AND excluded.recorded IS NOT NULL)
                """)
                .bind("server", server)
                .bind("tool", definition.tool())
                .bind("latest", definition.latest())
                .bind("recorded", definition.recorded())
                .execute();
    }
}
