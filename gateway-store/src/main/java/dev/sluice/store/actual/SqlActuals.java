package dev.sluice.store.actual;

import dev.sluice.core.identity.User;
import dev.sluice.core.log.Actuals;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

public record SqlActuals(Database database) implements Actuals {
    private static final int CREDIT_DIGITS = 9;

    @Override
    public Optional<Instant> takeTurn(String server, Instant now, Instant next) {
        return database.run(handle -> handle
                .select("""
                        INSERT INTO reconciliations (server, next_turn_at, settled_before) VALUES (?, ?, 0)
                        ON CONFLICT (server) DO UPDATE SET next_turn_at = excluded.next_turn_at WHERE reconciliations.next_turn_at <= ?
                        RETURNING settled_before""", server, next.toEpochMilli(), now.toEpochMilli())
                .map((row, context) -> Columns.instant(row, "settled_before"))
                .list()
                .stream()
                .findFirst());
    }

    @Override
    public void record(Map<LoggedCall, Cost> costs) {
        database.run(connection -> connection.inTransaction(handle -> {
            PreparedBatch batch = handle.prepareBatch("""
                    INSERT INTO actuals (id, called_at, actual_bytes, actual_nanocredits) VALUES (?, ?, ?, ?)
                    ON CONFLICT (id) DO UPDATE SET actual_bytes = excluded.actual_bytes, actual_nanocredits = excluded.actual_nanocredits""");
            costs.forEach((call, cost) -> batch.bind(0, call.id())
                    .bind(1, call.at().toEpochMilli())
                    .bind(2, cost.bytes())
                    .bind(
                            3,
                            cost.credits() == null
                                    ? null
                                    : (Long) cost.credits()
                                            .movePointRight(CREDIT_DIGITS)
                                            .longValue())
                    .add());
            return batch.execute();
        }));
    }

    @Override
    public void settledBefore(String server, Instant time) {
        database.update("UPDATE reconciliations SET settled_before = ? WHERE server = ?", time.toEpochMilli(), server);
    }

    @Override
    public List<Total> totals(Instant since, Instant until) {
        return database.run(handle -> handle.select("""
                        SELECT server, tool, caller_id, caller, teams, count(*) AS settled,
                               sum(actual_bytes) AS scanned, sum(actual_nanocredits) AS spent
                        FROM actuals JOIN calls ON calls.id = actuals.id
                        WHERE called_at >= ? AND called_at < ?
                        GROUP BY server, tool, caller_id, caller, teams""", since.toEpochMilli(), until.toEpochMilli())
                .map((row, context) -> new Total(
                        row.getString("server"),
                        row.getString("tool"),
                        new User(row.getString("caller_id"), row.getString("caller")),
                        Stream.of(row.getString("teams").split(","))
                                .filter(team -> !team.isEmpty())
                                .toList(),
                        row.getLong("settled"),
                        row.getLong("scanned"),
                        credits(row.getLong("spent"))))
                .list());
    }

    @Override
    public long deleteBefore(Instant cutoff) {
        return database.update("DELETE FROM actuals WHERE called_at < ?", cutoff.toEpochMilli());
    }

    /** From a row of the log that has been joined with this table. Null until the call is settled. */
    public static @Nullable Cost cost(ResultSet row) throws SQLException {
        Long bytes = Columns.longOrNull(row, "actual_bytes");
        Long nanocredits = Columns.longOrNull(row, "actual_nanocredits");
        return bytes == null && nanocredits == null
                ? null
                : new Cost(bytes, nanocredits == null ? null : credits(nanocredits));
    }

    private static BigDecimal credits(long nanocredits) {
        return BigDecimal.valueOf(nanocredits, CREDIT_DIGITS);
    }
}
