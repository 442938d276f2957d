package dev.sluice.store.pause;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.change.Change;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An empty column stands for all, because a key cannot hold a null. */
public final class SqlPauseStore implements PauseStore {
    private final Database database;

    public SqlPauseStore(Database database) {
        this.database = database;
    }

    @Override
    public List<Entry> all() {
        return database.run(handle -> handle.select("SELECT * FROM pauses ORDER BY paused_at")
                .map((row, context) -> new Entry(
                        new Pause(
                                orNull(row.getString("server")),
                                orNull(row.getString("tool")),
                                orNull(row.getString("user_name"))),
                        row.getString("paused_by"),
                        Columns.instant(row, "paused_at"),
                        row.getString("reason")))
                .list());
    }

    @Override
    public boolean add(Entry entry) {
        Pause pause = entry.pause();
        return change(
                "INSERT INTO pauses (server, tool, user_name, paused_by, paused_at, reason) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                orEmpty(pause.server()),
                orEmpty(pause.tool()),
                orEmpty(pause.user()),
                entry.by(),
                entry.at().toEpochMilli(),
                entry.reason());
    }

    @Override
    public boolean remove(Pause pause) {
        return change(
                "DELETE FROM pauses WHERE server = ? AND tool = ? AND user_name = ?",
                orEmpty(pause.server()),
                orEmpty(pause.tool()),
                orEmpty(pause.user()));
    }

    /** Pauses name users, so they go with a user whose address changes. */
    public static void follow(Transaction transaction, String from, String to) {
        transaction.handle().execute("""
                INSERT INTO pauses (server, tool, user_name, paused_by, paused_at, reason)
                SELECT server, tool, ?, paused_by, paused_at, reason FROM pauses WHERE user_name = ? ON CONFLICT DO NOTHING
                """, to, from);
        if (transaction.handle().execute("DELETE FROM pauses WHERE user_name = ?", from) > 0) {
            transaction.publish(Change.Kind.PAUSES, "");
        }
    }

    private boolean change(String sql, Object... values) {
        return Transaction.run(database, transaction -> {
            boolean changed = transaction.handle().execute(sql, values) == 1;
            if (changed) {
                transaction.publish(Change.Kind.PAUSES, "");
            }
            return changed;
        });
    }

    private static @Nullable String orNull(String column) {
        return column.isEmpty() ? null : column;
    }

    private static String orEmpty(@Nullable String value) {
        return requireNonNullElse(value, "");
    }
}
