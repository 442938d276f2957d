package dev.sluice.store.activity;

import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.json.Json;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

public final class SqlActivityLog implements ActivityLog {
    private final Database database;
    private final InstantSource clock;

    public SqlActivityLog(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return Transaction.run(database, transaction -> work.get());
    }

    @Override
    public void record(Actor actor, Activity activity) {
        Transaction.run(
                database,
                transaction -> transaction
                        .handle()
                        .createUpdate("""
                INSERT INTO activity (id, at, actor, via, action, subject, server, state_before, state_after)
                SELECT coalesce(max(id), 0) + 1, :at, :actor, :via, :action, :subject, :server, :before, :after
                FROM activity
                """)
                        .bind("at", clock.millis())
                        .bind("actor", actor.name())
                        .bind("via", actor.via())
                        .bind("action", activity.action())
                        .bind("subject", activity.subject())
                        .bind("server", activity.server())
                        .bind("before", text(activity.before()))
                        .bind("after", text(activity.after()))
                        .execute());
    }

    @Override
    public List<Entry> newestFirst(Filter filter, long beforeId, int limit) {
        Map<String, String> wanted = new LinkedHashMap<>();
        Optional.ofNullable(filter.actor()).ifPresent(value -> wanted.put("actor", value));
        Optional.ofNullable(filter.action()).ifPresent(value -> wanted.put("action", value));
        Optional.ofNullable(filter.subject()).ifPresent(value -> wanted.put("subject", value));
        Optional.ofNullable(filter.server()).ifPresent(value -> wanted.put("server", value));
        String conditions =
                wanted.keySet().stream().map(" AND %1$s = :%1$s"::formatted).collect(Collectors.joining());
        return database.run(handle -> handle.createQuery(
                        "SELECT * FROM activity WHERE id < :id" + conditions + " ORDER BY id DESC LIMIT :most")
                .bindMap(wanted)
                .bind("id", beforeId)
                .bind("most", limit)
                .map((row, context) -> entry(row))
                .list());
    }

    private static Entry entry(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("id"),
                Columns.instant(row, "at"),
                new Actor(row.getString("actor"), row.getString("via")),
                new Activity(
                        row.getString("action"),
                        row.getString("subject"),
                        row.getString("server"),
                        json(row.getString("state_before")),
                        json(row.getString("state_after"))));
    }

    private static @Nullable String text(@Nullable JsonNode json) {
        return json == null ? null : json.toString();
    }

    private static @Nullable JsonNode json(@Nullable String text) {
        return text == null ? null : Json.MAPPER.readTree(text);
    }
}
