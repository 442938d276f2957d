package dev.sluice.store.log;

import dev.sluice.core.config.Values;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Outcome;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the rows of a batch and writes them in few statements. */
final class CallRows {
    private static final Map<Decision, String> DECISIONS = labels(Decision.class);
    private static final Map<Outcome, String> OUTCOMES = labels(Outcome.class);

    private final BulkInsert calls = new BulkInsert(
            "calls",
            List.of(
                    "id",
                    "decision",
                    "caller_id",
                    "caller",
                    "teams",
                    "via",
                    "client",
                    "server",
                    "tool",
                    "upstream_user",
                    "upstream_role",
                    "approver",
                    "tables_read",
                    "bytes",
                    "virtual_name",
                    "parent_id",
                    "arguments"),
            "");

    /** A true ending replaces the unknown one that was written while this process seemed dead. */
    private final BulkInsert endings = new BulkInsert(
            "endings", List.of("id", "outcome", "detail", "duration_micros", "query_id", "notes", "nanocredits"), """
            ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome, detail = excluded.detail,
                duration_micros = excluded.duration_micros, query_id = excluded.query_id, notes = excluded.notes,
                nanocredits = excluded.nanocredits
            """);

    private final Map<Long, Integer> repeats = new HashMap<>();

    void call(Session session, long id, Decision decision, CallEntry entry) throws SQLException {
        calls.add(
                session,
                id,
                DECISIONS.get(decision),
                entry.caller().id(),
                entry.caller().name(),
                String.join(",", entry.teams()),
                entry.via(),
                entry.client(),
                entry.server(),
                entry.tool(),
                entry.login().user(),
                entry.login().role(),
                entry.facts().approver(),
                Columns.lines(entry.facts().tables()),
                entry.facts().estimatedBytes(),
                entry.facts().virtualServer(),
                entry.facts().parentId(),
                entry.arguments());
    }

    void ending(Session session, long id, CallEnding ending) throws SQLException {
        endings.add(
                session,
                id,
                OUTCOMES.get(ending.outcome()),
                ending.detail(),
                ending.duration().toNanos() / 1000,
                ending.queryId(),
                Columns.lines(ending.notes()),
                ending.estimatedCredits() == null ? null : (Long) Math.round(ending.estimatedCredits() * 1e9));
    }

    void repeat(long id) {
        repeats.merge(id, 1, Integer::sum);
    }

    void flush(Session session) throws SQLException {
        calls.flush(session);
        endings.flush(session);
        for (Map.Entry<Long, Integer> repeat : repeats.entrySet()) {
            PreparedStatement update = session.prepared("UPDATE endings SET repeats = repeats + ? WHERE id = ?");
            update.setInt(1, repeat.getValue());
            update.setLong(2, repeat.getKey());
            update.executeUpdate();
        }
        repeats.clear();
    }

    void clear() {
        calls.clear();
        endings.clear();
        repeats.clear();
    }

    private static <E extends Enum<E>> Map<E, String> labels(Class<E> type) {
        Map<E, String> labels = new EnumMap<>(type);
        EnumSet.allOf(type).forEach(constant -> labels.put(constant, Values.label(constant)));
        return labels;
    }
}
