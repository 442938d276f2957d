package dev.sluice.store.vault;

import dev.sluice.core.change.Change;
import dev.sluice.core.identity.User;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.OverrideStore;
import dev.sluice.core.vault.StoredOverride;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

public final class SqlOverrideStore implements OverrideStore {
    private final Database database;

    public SqlOverrideStore(Database database) {
        this.database = database;
    }

    @Override
    public Optional<StoredOverride> find(GrantKey key) {
        return select("WHERE server = ? AND user_id = ?", key.server(), key.userId()).stream()
                .findFirst();
    }

    @Override
    public List<StoredOverride> on(String server) {
        return select("WHERE server = ? ORDER BY name", server);
    }

    @Override
    public List<StoredOverride> all() {
        return select("");
    }

    @Override
    public void put(StoredOverride override) {
        change(override.server(), handle -> {
            delete(handle, new GrantKey(override.user().id(), override.server()));
            return handle.createUpdate("""
                    INSERT INTO overrides (server, user_id, version, binding, type, upstream_user, upstream_role,
                                           sealed, set_at)
                    VALUES (:server, :user, :version, :binding, :type, :login, :role, :sealed, :set)
                    """)
                    .bind("server", override.server())
                    .bind("user", override.user().id())
                    .bind("version", override.version())
                    .bind("binding", override.binding())
                    .bind("type", override.type())
                    .bind("login", override.login().user())
                    .bind("role", override.login().role())
                    .bind("sealed", override.sealed())
                    .bind("set", override.setAt().toEpochMilli())
                    .execute();
        });
    }

    @Override
    public void remove(GrantKey key) {
        change(key.server(), handle -> delete(handle, key));
    }

    @Override
    public void revoke(String server, List<byte[]> sealedDigests) {
        change(server, handle -> {
            for (byte[] sealed : sealedDigests) {
                handle.execute("INSERT INTO revoked_secrets (server, sealed_digest) VALUES (?, ?)", server, sealed);
            }
            return sealedDigests.size() + handle.execute("DELETE FROM overrides WHERE server = ?", server);
        });
    }

    @Override
    public List<byte[]> revokedSecrets(String server) {
        return database.run(
                handle -> handle.select("SELECT sealed_digest FROM revoked_secrets WHERE server = ?", server)
                        .map((row, context) -> row.getBytes("sealed_digest"))
                        .list());
    }

    /** The work says how many rows it changed. */
    private void change(String server, Function<Handle, Integer> work) {
        Transaction.run(database, transaction -> {
            int changed = work.apply(transaction.handle());
            if (changed > 0) {
                transaction.publish(Change.Kind.CREDENTIALS, server);
            }
            return changed;
        });
    }

    private static int delete(Handle handle, GrantKey key) {
        return handle.execute("DELETE FROM overrides WHERE server = ? AND user_id = ?", key.server(), key.userId());
    }

    private List<StoredOverride> select(String clauses, Object... values) {
        String sql = "SELECT overrides.*, name FROM overrides JOIN users ON id = user_id " + clauses;
        return database.run(handle -> handle.select(sql, values)
                .map((row, context) -> new StoredOverride(
                        new User(row.getString("user_id"), row.getString("name")),
                        row.getString("server"),
                        row.getString("version"),
                        row.getString("binding"),
                        row.getString("type"),
                        Columns.login(row),
                        row.getBytes("sealed"),
                        Columns.instant(row, "set_at")))
                .list());
    }
}
