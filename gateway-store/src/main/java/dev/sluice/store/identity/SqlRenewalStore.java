package dev.sluice.store.identity;

import dev.sluice.auth.idp.RenewalStore;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import java.time.Duration;
import java.util.Optional;

public final class SqlRenewalStore implements RenewalStore {
    private static final String CURRENT = " WHERE user_id = ? AND version = ?";

    private final Database database;

    public SqlRenewalStore(Database database) {
        this.database = database;
    }

    @Override
    public void put(String userId, byte[] sealed) {
        database.update("""
                INSERT INTO renewals (user_id, version, sealed, tried_at, leased_until) VALUES (?, ?, ?, %s, 0)
                ON CONFLICT (user_id) DO UPDATE
                SET version = excluded.version, sealed = excluded.sealed, tried_at = excluded.tried_at, leased_until = 0
                """.formatted(database.dialect().now()), userId, Randoms.id(), sealed);
    }

    @Override
    public Optional<Leased> lease(Duration notTriedFor, Duration lease) {
        String now = database.dialect().now();
        // Stated twice: PostgreSQL checks only the outer condition again after waiting for another replica's update.
        String due = "tried_at <= %s - :idle AND leased_until <= %<s".formatted(now);
        return database.run(handle -> handle.createQuery("""
                        UPDATE renewals SET tried_at = %1$s, leased_until = %1$s + :lease
                        WHERE %2$s AND user_id = (SELECT user_id FROM renewals WHERE %2$s ORDER BY tried_at LIMIT 1)
                        RETURNING user_id, version, sealed
                        """.formatted(now, due))
                .bind("idle", notTriedFor.toMillis())
                .bind("lease", lease.toMillis())
                .map((row, context) ->
                        new Leased(row.getString("user_id"), row.getString("version"), row.getBytes("sealed")))
                .findOne());
    }

    @Override
    public void replace(Leased leased, byte[] sealed) {
        database.update("UPDATE renewals SET sealed = ?" + CURRENT, sealed, leased.userId(), leased.version());
    }

    @Override
    public void release(Leased leased) {
        database.update("UPDATE renewals SET leased_until = 0" + CURRENT, leased.userId(), leased.version());
    }

    @Override
    public void end(Leased leased, Runnable alongside) {
        Transaction.run(database, transaction -> {
            boolean isCurrent =
                    transaction.handle().execute("DELETE FROM renewals" + CURRENT, leased.userId(), leased.version())
                            == 1;
            if (isCurrent) {
                alongside.run();
            }
            return isCurrent;
        });
    }
}
