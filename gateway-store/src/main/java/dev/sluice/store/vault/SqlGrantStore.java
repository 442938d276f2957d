package dev.sluice.store.vault;

import dev.sluice.core.change.Change;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.GrantStore;
import dev.sluice.core.vault.StoredGrant;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.time.Duration;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

public final class SqlGrantStore implements GrantStore {
    private static final String CURRENT = " WHERE user_id = ? AND server = ? AND version = ?";

    private final Database database;

    public SqlGrantStore(Database database) {
        this.database = database;
    }

    @Override
    public Optional<StoredGrant> find(GrantKey key) {
        return database.run(handle -> handle.select(
                        "SELECT * FROM grants WHERE user_id = ? AND server = ?", key.userId(), key.server())
                .map((row, context) -> new StoredGrant(
                        key,
                        row.getString("version"),
                        row.getString("binding"),
                        row.getString("upstream"),
                        Columns.login(row),
                        row.getBytes("sealed_tokens"),
                        Columns.instant(row, "connected_at")))
                .findOne());
    }

    @Override
    public boolean connect(StoredGrant grant) {
        return Transaction.run(database, transaction -> {
            if (wasRevokedMeanwhile(transaction.handle(), grant)) {
                throw new ProblemException(Problem.refused(
                        Problem.Reason.NOT_CONNECTED,
                        "All tokens of '%s' were revoked while you were consenting."
                                .formatted(grant.key().server()),
                        "Connect again."));
            }
            if (isTakenByAnother(transaction.handle(), grant)) {
                return false;
            }
            replace(transaction.handle(), grant);
            transaction.publish(Change.Kind.GRANT, grant.key().userId());
            return true;
        });
    }

    @Override
    public boolean lease(GrantKey key, String version, Duration duration) {
        String now = database.dialect().now();
        String sql = "UPDATE grants SET leased_until = " + now + " + ?" + CURRENT + " AND leased_until <= " + now;
        return database.update(sql, duration.toMillis(), key.userId(), key.server(), version) == 1;
    }

    @Override
    public void release(GrantKey key, String version) {
        database.update("UPDATE grants SET leased_until = 0" + CURRENT, key.userId(), key.server(), version);
    }

    @Override
    public boolean replaceTokens(GrantKey key, String version, String newVersion, byte[] sealedTokens) {
        String sql = "UPDATE grants SET version = ?, sealed_tokens = ?, leased_until = 0" + CURRENT;
        return database.update(sql, newVersion, sealedTokens, key.userId(), key.server(), version) == 1;
    }

    @Override
    public void end(GrantKey key, String version) {
        Transaction.run(database, transaction -> {
            boolean ended =
                    transaction.handle().execute("DELETE FROM grants" + CURRENT, key.userId(), key.server(), version)
                            == 1;
            if (ended) {
                transaction.publish(Change.Kind.GRANT, key.userId());
            }
            return ended;
        });
    }

    private static boolean wasRevokedMeanwhile(Handle handle, StoredGrant grant) {
        return handle.select(
                        "SELECT server FROM revocations WHERE server = ? AND revoked_at >= ?",
                        grant.key().server(),
                        grant.connectedAt().toEpochMilli())
                .mapTo(String.class)
                .findOne()
                .isPresent();
    }

    /** Login names compare without case. One that the upstream did not give matches nobody's. */
    private static boolean isTakenByAnother(Handle handle, StoredGrant grant) {
        return handle.createQuery("""
                        SELECT count(*) FROM grants
                        WHERE upstream = :upstream AND lower(upstream_user) = lower(:login) AND user_id <> :user
                        """)
                        .bind("upstream", grant.upstream())
                        .bind("login", grant.login().user())
                        .bind("user", grant.key().userId())
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    private static void replace(Handle handle, StoredGrant grant) {
        GrantKey key = grant.key();
        handle.execute("DELETE FROM grants WHERE user_id = ? AND server = ?", key.userId(), key.server());
        handle.createUpdate("""
                INSERT INTO grants (user_id, server, version, binding, upstream, upstream_user, upstream_role,
                                    sealed_tokens, connected_at, leased_until)
                VALUES (:user, :server, :version, :binding, :upstream, :login, :role, :tokens, :connected, 0)
                """)
                .bind("user", key.userId())
                .bind("server", key.server())
                .bind("version", grant.version())
                .bind("binding", grant.binding())
                .bind("upstream", grant.upstream())
                .bind("login", grant.login().user())
                .bind("role", grant.login().role())
                .bind("tokens", grant.sealedTokens())
                .bind("connected", grant.connectedAt().toEpochMilli())
                .execute();
    }
}
