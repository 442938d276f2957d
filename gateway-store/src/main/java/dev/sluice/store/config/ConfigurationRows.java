package dev.sluice.store.config;

import dev.sluice.core.change.Change;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.Session;
import dev.sluice.store.database.StoreException;
import java.sql.SQLException;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Named texts, each encrypted for its name. Blocks. */
public final class ConfigurationRows {
    private final Database database;
    private final Sealer sealer;

    public ConfigurationRows(Database database, Sealer sealer) {
        this.database = database;
        this.sealer = sealer;
    }

    /** Joins the thread's transaction, if there is one. */
    public Map<String, String> read() {
        return database.run(this::select);
    }

    /** For the store's own thread: it may hold the lock that all the pool's connections are waiting for. */
    public Map<String, String> readOutsideThePool() {
        try (Session session = database.openSession()) {
            return select(session.handle());
        } catch (SQLException e) {
            throw new StoreException("The configuration cannot be read", e);
        }
    }

    /** Writes what differs, and moves the revision. */
    public void replace(Map<String, String> before, Map<String, String> after) {
        Transaction.run(database, transaction -> {
            Handle handle = transaction.handle();
            before.keySet().stream()
                    .filter(name -> !after.containsKey(name))
                    .forEach(name -> handle.execute("DELETE FROM configuration WHERE name = ?", name));
            after.forEach((name, text) -> {
                if (!text.equals(before.get(name))) {
                    handle.execute(
                            "INSERT INTO configuration (name, sealed) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed",
                            name,
                            sealer.seal(text, context(name)));
                }
            });
            transaction.publish(Change.Kind.CONFIGURATION, "");
            return after;
        });
    }

    public Departures departures() {
        return new Departures(database);
    }

    private Map<String, String> select(Handle handle) {
        return handle.select("SELECT name, sealed FROM configuration")
                .map((row, context) -> Map.entry(row.getString("name"), row.getBytes("sealed")))
                .collectToMap(
                        Map.Entry::getKey,
                        row -> sealer.open(row.getValue(), context(row.getKey()))
                                .orElseThrow(() -> new StoreException(
                                        "The stored configuration is damaged at '%s'. Restore the store from a backup."
                                                .formatted(row.getKey()))));
    }

    private static String context(String name) {
        return "configuration/" + name;
    }
}
