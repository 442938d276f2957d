package dev.sluice.store.usage;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.usage.Grain;
import dev.sluice.core.usage.Sums;
import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** What one transaction adds to the roll-ups. A call is added once, at its finest grain, and spread from there. */
final class Additions {
    private static final String SELECT = """
            SELECT calls, bytes, nanocredits, durations, costliest FROM rollups
            WHERE grain = ? AND view_name = ? AND at = ? AND series = ?
            """;
    private static final String UPSERT = """
            INSERT INTO rollups (grain, view_name, at, series, server, tool, caller_id, caller, teams, outcome, sent,
                                 calls, bytes, nanocredits, durations, costliest)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (grain, view_name, at, series) DO UPDATE SET calls = excluded.calls, bytes = excluded.bytes,
                nanocredits = excluded.nanocredits, durations = excluded.durations, costliest = excluded.costliest
            """;

    private final Map<Grain, Instant> keptSince = new EnumMap<>(Grain.class);
    private final Map<Grain, Map<Moment, Sums>> added = new EnumMap<>(Grain.class);
    private final List<Row> rows = new ArrayList<>();

    private record Moment(Instant at, Series series) {}

    private record Row(Cell cell, long key, Sums sums) {}

    Additions(Instant now) {
        for (Grain grain : Grain.values()) {
            keptSince.put(grain, grain.keptSince(now));
            added.put(grain, new HashMap<>());
        }
    }

    /** Where to add the calls of that minute. */
    Sums at(Instant time, Series series) {
        for (Grain grain : Grain.values()) {
            if (!time.isBefore(requireNonNull(keptSince.get(grain)))) {
                return sums(grain, time, series);
            }
        }
        return new Sums();
    }

    /** Works out the new rows. It reads only, so that the call log's writer waits for no more than {@link #write}. */
    void prepare(Session session) throws SQLException {
        PreparedStatement select = session.prepared(SELECT);
        for (Map.Entry<Cell, Sums> addition : spread().entrySet()) {
            Cell cell = addition.getKey();
            Row row = new Row(cell, cell.seriesKey(), new Sums());
            bindKey(select, row);
            try (ResultSet stored = select.executeQuery()) {
                rows.add(new Row(
                        cell,
                        row.key,
                        stored.next() ? SqlUsage.sums(stored, 1).add(addition.getValue()) : addition.getValue()));
            }
        }
    }

    void write(Session session) throws SQLException {
        PreparedStatement upsert = session.prepared(UPSERT);
        for (Row row : rows) {
            Series series = row.cell.series();
            bindKey(upsert, row);
            upsert.setString(5, series.server());
            upsert.setString(6, series.tool());
            upsert.setString(7, series.userId());
            upsert.setString(8, series.user());
            upsert.setString(9, series.teams());
            upsert.setString(10, series.outcome());
            upsert.setBoolean(11, series.sent());
            upsert.setLong(12, row.sums.calls());
            upsert.setDouble(13, row.sums.bytes());
            upsert.setLong(14, row.sums.nanocredits());
            upsert.setBytes(15, row.sums.durations.encode());
            upsert.setBytes(16, row.sums.costliest.encode());
            upsert.addBatch();
        }
        upsert.executeBatch();
    }

    private Map<Cell, Sums> spread() {
        Map<Cell, Sums> cells = new HashMap<>();
        Map<Moment, Sums> finer = Map.of();
        for (Grain grain : Grain.values()) {
            finer.forEach(
                    (moment, sums) -> sums(grain, moment.at, moment.series).add(sums));
            finer = requireNonNull(added.get(grain));
            finer.forEach((moment, sums) -> {
                BiFunction<String, Series, Sums> in = (view, series) -> cells.computeIfAbsent(
                        new Cell(grain, view, moment.at.toEpochMilli(), series), any -> new Sums());
                Series series = moment.series;
                in.apply(Cell.ofUser(series.user()), series).add(sums);
                in.apply(Cell.EVERYBODY, series.ofAnybody()).add(sums);
                Series.split(series.teams())
                        .forEach(team ->
                                in.apply(Cell.ofTeam(team), series.ofAnybody()).add(sums));
                if (series.sent()) {
                    in.apply(Cell.SPENDERS, series.ofAnyTool()).addFigures(sums);
                    in.apply(Cell.spendersOn(series.tool()), series.ofAnyTool()).addFigures(sums);
                }
            });
        }
        return cells;
    }

    private Sums sums(Grain grain, Instant time, Series series) {
        return requireNonNull(added.get(grain))
                .computeIfAbsent(new Moment(grain.startOf(time), series), any -> new Sums());
    }

    private static void bindKey(PreparedStatement statement, Row row) throws SQLException {
        statement.setString(1, row.cell.grain().name());
        statement.setString(2, row.cell.view());
        statement.setLong(3, row.cell.at());
        statement.setLong(4, row.key);
    }
}
