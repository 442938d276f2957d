package dev.sluice.store.notice;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.notice.DeliveryStore;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A lease is the row's {@code due_at}, moved ahead: if its holder dies, the delivery simply falls due again. */
public final class SqlDeliveryStore implements DeliveryStore {
    /** Pending deliveries with no earlier one on their topic, so that an incident is never closed before it is opened. */
    private static final String NEXT_IN_TOPIC = """
            SELECT d.place, d.channel,
                   CASE WHEN c.quiet_until > d.due_at THEN c.quiet_until ELSE d.due_at END AS ready_at
            FROM deliveries d LEFT JOIN channel_attempts c ON c.channel = d.channel
            WHERE d.due_at IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM deliveries e
                WHERE e.due_at IS NOT NULL AND e.channel = d.channel AND e.topic = d.topic AND e.place < d.place)
            """;

    private static final String HELD = " WHERE id = ? AND attempts = ? AND due_at IS NOT NULL";

    private final Database database;

    public SqlDeliveryStore(Database database) {
        this.database = database;
    }

    @Override
    public Added add(Delivery delivery, int maxPending, Runnable onCommit) {
        return Transaction.run(database, transaction -> {
            if (pending(delivery.channel()) >= maxPending) {
                return Added.CHANNEL_FULL;
            }
            int added = update("""
                    INSERT INTO deliveries (place, id, channel, topic, sealed, posted_at, due_at)
                    VALUES ((SELECT coalesce(max(place), 0) + 1 FROM deliveries), ?, ?, ?, ?, $now, $now)
                    ON CONFLICT DO NOTHING
                    """, delivery.id(), delivery.channel(), delivery.topic(), delivery.sealed());
            if (added == 0) {
                return Added.ALREADY_POSTED;
            }
            transaction.handle().afterCommit(onCommit);
            return Added.QUEUED;
        });
    }

    @Override
    public Map<String, Duration> waits() {
        String sql = timed("SELECT channel, min(ready_at) - $now FROM (" + NEXT_IN_TOPIC + ") n GROUP BY channel");
        return database.run(handle -> handle.select(sql)
                .map((row, context) -> Map.entry(row.getString(1), Duration.ofMillis(row.getLong(2))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Override
    public Optional<Lease> claim(String channel, Duration term) {
        // The outer test of due_at decides a race: PostgreSQL repeats it once the other claim has committed.
        String sql = timed("""
                UPDATE deliveries SET due_at = $now + ?, attempts = attempts + 1
                WHERE due_at <= $now AND place = (
                    SELECT place FROM (%s) n WHERE channel = ? AND ready_at <= $now ORDER BY ready_at, place LIMIT 1)
                RETURNING id, topic, sealed, attempts, $now - posted_at AS age
                """.formatted(NEXT_IN_TOPIC));
        return database.run(handle -> handle.select(sql, term.toMillis(), channel)
                .map((row, context) -> new Lease(
                        new Delivery(row.getString("id"), channel, row.getString("topic"), row.getBytes("sealed")),
                        row.getInt("attempts"),
                        Duration.ofMillis(row.getLong("age"))))
                .findOne());
    }

    @Override
    public void finish(Lease lease) {
        update(
                "UPDATE deliveries SET due_at = NULL, sealed = NULL" + HELD,
                lease.delivery().id(),
                lease.attempt());
    }

    @Override
    public void retry(Lease lease, Duration after) {
        update(
                "UPDATE deliveries SET due_at = $now + ?" + HELD,
                after.toMillis(),
                lease.delivery().id(),
                lease.attempt());
    }

    @Override
    public void attempted(String channel, @Nullable String error, Duration quiet) {
        update("""
                INSERT INTO channel_attempts AS c (channel, attempted_at, error, quiet_until)
                VALUES (?, $now, nullif(?, ''), $now + ?)
                ON CONFLICT (channel) DO UPDATE SET attempted_at = excluded.attempted_at, error = excluded.error,
                    quiet_until = CASE WHEN c.quiet_until > excluded.quiet_until THEN c.quiet_until ELSE excluded.quiet_until END
                """, channel, requireNonNullElse(error, ""), quiet.toMillis());
    }

    @Override
    public ChannelChecks.Status status(String channel) {
        int pending = pending(channel);
        return database.run(handle -> handle.select("SELECT * FROM channel_attempts WHERE channel = ?", channel)
                .map((row, context) ->
                        new ChannelChecks.Status(pending, Columns.instant(row, "attempted_at"), row.getString("error")))
                .findOne()
                .orElseGet(() -> new ChannelChecks.Status(pending, null, null)));
    }

    @Override
    public void forget(Duration age) {
        update("DELETE FROM deliveries WHERE due_at IS NULL AND posted_at <= $now - ?", age.toMillis());
        update("DELETE FROM channel_attempts WHERE attempted_at <= $now - ?", age.toMillis());
    }

    private int pending(String channel) {
        return database.run(handle -> handle.select(
                        "SELECT count(*) FROM deliveries WHERE channel = ? AND due_at IS NOT NULL", channel)
                .mapTo(int.class)
                .one());
    }

    private int update(String sql, Object... values) {
        return database.update(timed(sql), values);
    }

    private String timed(String sql) {
        return sql.replace("$now", database.dialect().now());
    }
}
