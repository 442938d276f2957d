package dev.sluice.store.log;

import dev.sluice.store.database.Database;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.Session;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process as a writer of the log: its connection, the slot that makes its ids unique, and its open calls.
 *
 * <p>At each poll it notes which calls are open. So after a crash, {@link Orphans} has only that list and the last
 * second of the log to look through.
 */
final class Node {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);

    private final Database database;
    private final CallIds ids;
    private final Set<Long> open = new HashSet<>();

    private @Nullable Session session;
    private Dialect.@Nullable Lock lock;
    private int slot = 1;
    private long notedUpTo;
    private boolean noteIsStale;
    private volatile int openCount;

    Node(Database database, CallIds ids) {
        this.database = database;
        this.ids = ids;
    }

    /** Connects and takes a slot, unless that is done. */
    Session session() throws SQLException, IOException {
        if (session != null) {
            return session;
        }
        Session opened = database.openSession();
        session = opened;
        try {
            join(opened.handle());
            return opened;
        } catch (SQLException | IOException | RuntimeException e) {
            disconnect();
            throw e;
        }
    }

    long openCall() {
        long id = ids.next();
        open.add(id);
        openCount = open.size();
        notedUpTo = id;
        noteIsStale = true;
        return id;
    }

    void closeCall(long id) {
        noteIsStale |= open.remove(id);
        openCount = open.size();
    }

    /** For any thread. */
    int openCount() {
        return openCount;
    }

    /** An idle node writes nothing. */
    void poll() throws SQLException, IOException {
        Handle handle = session().handle();
        if (noteIsStale) {
            note(handle);
        }
        Orphans.endAll(database.dialect(), handle, slot);
    }

    /** Clears up after a failure. The next poll will write, which shows whether the store is back. */
    void recover() {
        noteIsStale = true;
        if (session != null && !session.recover()) {
            disconnect();
        }
    }

    void leave() {
        try {
            if (session != null) {
                note(session.handle());
                Orphans.end(session.handle(), slot);
            }
        } catch (RuntimeException e) {
            LOG.warn("Calls that are still open will be ended at the next start: {}", e.getMessage());
        } finally {
            disconnect();
        }
    }

    private void join(Handle handle) throws SQLException, IOException {
        takeSlot(handle);
        long highest = handle.select("""
                SELECT coalesce(max(id), 0)
                FROM (SELECT max(id) AS id FROM calls UNION ALL SELECT max(id) FROM endings) AS highest
                """).mapTo(long.class).one();
        ids.resume(slot, highest);
        notedUpTo = highest;
        // The slot's last holder may be this very process, before it lost its connection.
        Orphans.end(handle, slot);
        note(handle);
        Orphans.reopen(handle, open);
        Orphans.endAll(database.dialect(), handle, slot);
    }

    /** Tries the slot that it had first. */
    private void takeSlot(Handle handle) throws SQLException, IOException {
        for (int tried = 0; tried < CallIds.LAST_SLOT; tried++) {
            lock = database.dialect().tryLock(handle.getConnection(), slot).orElse(null);
            if (lock != null) {
                return;
            }
            slot = slot % CallIds.LAST_SLOT + 1;
        }
        throw new StoreException("At most %d gateways can share a store".formatted(CallIds.LAST_SLOT));
    }

    private void note(Handle handle) {
        handle.execute("""
                INSERT INTO nodes (slot, noted_up_to, open_calls) VALUES (?, ?, ?)
                ON CONFLICT (slot) DO UPDATE SET noted_up_to = excluded.noted_up_to, open_calls = excluded.open_calls
                """, slot, notedUpTo, Orphans.list(open));
        noteIsStale = false;
    }

    private void disconnect() {
        try (Session closing = session;
                Dialect.Lock unlocking = lock) {
            session = null;
            lock = null;
        } catch (SQLException | IOException e) {
            LOG.debug("The connection was already lost", e);
        }
    }
}
