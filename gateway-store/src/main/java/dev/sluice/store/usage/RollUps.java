package dev.sluice.store.usage;

import dev.sluice.core.usage.Grain;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.Session;
import dev.sluice.store.database.StoreException;
import dev.sluice.store.log.CallIds;
import dev.sluice.store.log.CallIndex;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * The job that fills the roll-ups and the log's index, in one process at a time.
 *
 * <p>It takes the log in blocks of consecutive calls, and keeps with each block what it counted of each call. Sums and
 * that record change in one transaction, so a crash counts nothing twice. A block whose endings have changed is read
 * again and the difference is added: that covers calls that end late, rows that arrive late, and refusals that repeat.
 */
public final class RollUps {
    /** Most calls have ended by this age, so most blocks are read once. */
    private static final Duration LAG = Duration.ofSeconds(2);

    /** A long backlog is worked off in several turns, so that other chores get theirs. */
    private static final Duration TURN = Duration.ofSeconds(10);

    private static final int BLOCKS_PER_COMMIT = 32;
    private static final int ROWS_PER_DELETE = 200;

    /** Lower numbers are the schema's and the gateways'. */
    private static final int LOCK = 256;

    private final Database database;

    private interface Work {
        void run(Session session) throws SQLException;
    }

    public RollUps(Database database) {
        this.database = database;
    }

    /** Does nothing if another process is at it. */
    public void catchUp(Instant now) {
        long end = CallIds.firstAt(now.minus(LAG));
        if (!database.run(handle -> hasNewCalls(handle) || !due(handle, now).isEmpty())) {
            return;
        }
        alone(session -> {
            List<Long> due = due(session.handle(), now);
            for (int from = 0; from < due.size(); from += BLOCKS_PER_COMMIT) {
                Pass pass = new Pass(session, now);
                for (long first : due.subList(from, Math.min(due.size(), from + BLOCKS_PER_COMMIT))) {
                    pass.check(first);
                }
                pass.commit();
            }
            long start = System.nanoTime();
            for (boolean more = true; more && System.nanoTime() - start < TURN.toNanos(); ) {
                Pass pass = new Pass(session, now);
                more = pass.extend(end, BLOCKS_PER_COMMIT);
                pass.commit();
            }
        });
    }

    /** Deletes, a little at a time, the sums that are too old and the index of calls that are gone. */
    public void tidy(Instant now) {
        alone(session -> {
            Handle handle = session.handle();
            for (long first : handle.select("""
                    SELECT first_id FROM call_blocks WHERE last_id < coalesce((SELECT min(id) FROM calls), last_id + 1)
                    """).mapTo(long.class).list()) {
                session.begin();
                handle.execute("DELETE FROM call_blocks WHERE first_id = ?", first);
                session.commit();
            }
            for (Grain grain : Grain.values()) {
                int deleted;
                do {
                    session.begin();
                    deleted = handle.execute(
                            """
                            DELETE FROM rollups WHERE (grain, view_name, at, shard, part) IN
                                (SELECT grain, view_name, at, shard, part FROM rollups WHERE grain = ? AND at < ? LIMIT ?)
                            """, grain.name(), grain.keptSince(now).toEpochMilli(), ROWS_PER_DELETE);
                    session.commit();
                } while (deleted == ROWS_PER_DELETE);
            }
        });
    }

    private static boolean hasNewCalls(Handle handle) {
        return handle.select("SELECT 1 FROM calls WHERE id > ? LIMIT 1", CallIndex.indexedUpTo(handle))
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }

    private static List<Long> due(Handle handle, Instant now) {
        return handle.select("SELECT first_id FROM block_checks WHERE due_at <= ?", now.toEpochMilli())
                .mapTo(long.class)
                .list();
    }

    /** The lock and the writes share a connection, so one who has lost the lock cannot commit. */
    private void alone(Work work) {
        try (Session session = database.openSession()) {
            Optional<Dialect.Lock> turn =
                    database.dialect().tryLock(session.handle().getConnection(), LOCK);
            if (turn.isPresent()) {
                try (Dialect.Lock lock = turn.get()) {
                    work.run(session);
                }
            }
        } catch (SQLException | IOException e) {
            throw new StoreException("The roll-ups cannot be written", e);
        }
    }
}
