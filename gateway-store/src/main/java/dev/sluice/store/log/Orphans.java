package dev.sluice.store.log;

import dev.sluice.store.database.Dialect;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Ends the calls that a dead process left open. A process is dead if the lock of its slot can be taken. */
final class Orphans {
    private static final String END = """
            INSERT INTO endings (id, outcome, detail, duration_micros)
            SELECT id, 'outcome_unknown', 'The gateway stopped before the call ended.', 0 FROM calls
            WHERE %s ON CONFLICT (id) DO NOTHING
            """;

    private record Note(long upTo, String openCalls) {}

    private Orphans() {}

    /** @param ownSlot is passed over, since PostgreSQL grants a lock again to the connection that holds it */
    static void endAll(Dialect dialect, Handle handle, int ownSlot) throws SQLException, IOException {
        for (int slot : handle.select("SELECT slot FROM nodes WHERE slot <> ?", ownSlot)
                .mapTo(int.class)
                .list()) {
            Optional<Dialect.Lock> vacant = dialect.tryLock(handle.getConnection(), slot);
            if (vacant.isPresent()) {
                try (Dialect.Lock lock = vacant.get()) {
                    end(handle, slot);
                }
            }
        }
    }

    /** The caller holds the slot's lock. The note goes last, so work that is cut short is done again. */
    static void end(Handle handle, int slot) {
        handle.select("SELECT noted_up_to, open_calls FROM nodes WHERE slot = ?", slot)
                .map((row, context) -> new Note(row.getLong("noted_up_to"), row.getString("open_calls")))
                .findOne()
                .ifPresent(note -> {
                    handle.execute(END.formatted("id > ? AND (id & ?) = ?"), note.upTo, CallIds.LAST_SLOT, slot);
                    if (!note.openCalls.isEmpty()) {
                        List<Long> ids = Stream.of(note.openCalls.split(","))
                                .map(Long::valueOf)
                                .toList();
                        handle.execute(END.formatted("id IN (" + list(ids) + ")"));
                    }
                    handle.execute("DELETE FROM nodes WHERE slot = ?", slot);
                });
    }

    /** Takes back the endings of calls that are running after all. */
    static void reopen(Handle handle, Collection<Long> ids) {
        if (!ids.isEmpty()) {
            handle.execute("DELETE FROM endings WHERE outcome = 'outcome_unknown' AND id IN (" + list(ids) + ")");
        }
    }

    static String list(Collection<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
