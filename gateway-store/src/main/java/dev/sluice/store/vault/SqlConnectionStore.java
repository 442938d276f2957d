package dev.sluice.store.vault;

import dev.sluice.core.change.Change;
import dev.sluice.core.identity.User;
import dev.sluice.core.vault.Connection;
import dev.sluice.core.vault.ConnectionStore;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

public final class SqlConnectionStore implements ConnectionStore {
    private final Database database;

    public SqlConnectionStore(Database database) {
        this.database = database;
    }

    @Override
    public List<Connection> to(String server) {
        return database.run(handle -> select(handle, "server = ?", server));
    }

    @Override
    public List<Connection> of(String userId) {
        return database.run(handle -> select(handle, "user_id = ?", userId));
    }

    @Override
    public Optional<Connection> end(GrantKey key) {
        return Transaction.run(database, transaction -> {
            Optional<Connection> ended =
                    delete(transaction.handle(), "user_id = ? AND server = ?", key.userId(), key.server()).stream()
                            .findFirst();
            ended.ifPresent(any -> transaction.publish(Change.Kind.GRANT, key.userId()));
            return ended;
        });
    }

    @Override
    public List<Connection> endAll(String server, Instant now) {
        return Transaction.run(database, transaction -> {
            transaction.handle().execute("""
                    INSERT INTO revocations (server, revoked_at) VALUES (?, ?)
                    ON CONFLICT (server) DO UPDATE SET revoked_at = excluded.revoked_at
                    """, server, now.toEpochMilli());
            transaction.publish(Change.Kind.CREDENTIALS, server);
            return delete(transaction.handle(), "server = ?", server);
        });
    }

    @Override
    public void keepOnly(Map<String, String> bindings) {
        Transaction.run(database, transaction -> {
            Handle handle = transaction.handle();
            List<String> servers = handle.select("SELECT DISTINCT server FROM grants")
                    .mapTo(String.class)
                    .list();
            for (String server : servers) {
                String kept = bindings.get(server);
                if (kept != null
                        && handle.execute("DELETE FROM grants WHERE server = ? AND binding <> ?", server, kept) > 0) {
                    transaction.publish(Change.Kind.CREDENTIALS, server);
                }
            }
            return servers;
        });
    }

    private static List<Connection> delete(Handle handle, String condition, Object... values) {
        List<Connection> deleted = select(handle, condition, values);
        handle.execute("DELETE FROM grants WHERE " + condition, values);
        return deleted;
    }

    private static List<Connection> select(Handle handle, String condition, Object... values) {
        String sql = """
                SELECT user_id, name, server, upstream_user, upstream_role, connected_at
                FROM grants JOIN users ON id = user_id WHERE %s ORDER BY server, name
                """.formatted(condition);
        return handle.select(sql, values)
                .map((row, context) -> new Connection(
                        new User(row.getString("user_id"), row.getString("name")),
                        row.getString("server"),
                        Columns.login(row),
                        Columns.instant(row, "connected_at")))
                .list();
    }
}
