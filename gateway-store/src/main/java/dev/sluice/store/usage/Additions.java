package dev.sluice.store.usage;

import dev.sluice.core.usage.Grain;
import dev.sluice.core.usage.Sums;
import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What one transaction adds to the roll-ups. A call is added once, to its minute, and spread from there. */
final class Additions {
    private static final String SELECT =
            "SELECT series FROM rollups WHERE grain = ? AND view_name = ? AND at = ? AND shard = ?";
    private static final String UPSERT = """
            INSERT INTO rollups (grain, view_name, at, shard, series) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (grain, view_name, at, shard) DO UPDATE SET series = excluded.series
            """;

    private final Instant now;
    private final Map<Instant, Map<Series, Sums>> byMinute = new HashMap<>();
    private final Map<Cell, byte[]> rows = new HashMap<>();

    /** @param detailed whether the view keeps durations and the costliest calls */
    private record Addition(Series series, Sums sums, boolean detailed) {}

    Additions(Instant now) {
        this.now = now;
    }

    /** Where to add the calls of that minute. */
    Sums at(Instant time, Series series) {
        return byMinute.computeIfAbsent(Grain.MINUTE.startOf(time), any -> new HashMap<>())
                .computeIfAbsent(series, any -> new Sums());
    }

    /** Works out the new rows. It reads only, so that the call log's writer waits for no more than {@link #write}. */
    void prepare(Session session) throws SQLException {
        Packing packing = new Packing();
        for (Grain grain : Grain.values()) {
            for (Map.Entry<Cell, List<Addition>> cell : spread(grain).entrySet()) {
                Map<Series, Sums> all = stored(session, cell.getKey());
                for (Addition addition : cell.getValue()) {
                    Sums sums = all.computeIfAbsent(addition.series, any -> new Sums());
                    var unused = addition.detailed ? sums.add(addition.sums) : sums.addFigures(addition.sums);
                }
                rows.put(cell.getKey(), packing.pack(all));
            }
        }
    }

    void write(Session session) throws SQLException {
        PreparedStatement upsert = session.prepared(UPSERT);
        for (Map.Entry<Cell, byte[]> row : rows.entrySet()) {
            bind(upsert, row.getKey());
            upsert.setBytes(5, row.getValue());
            upsert.addBatch();
        }
        upsert.executeBatch();
    }

    private Map<Cell, List<Addition>> spread(Grain grain) {
        Map<Cell, List<Addition>> cells = new HashMap<>();
        byMinute.forEach((minute, added) -> {
            long at = grain.startOf(minute).toEpochMilli();
            BiConsumer<String, Addition> put = (view, addition) -> cells.computeIfAbsent(
                            Cell.of(grain, view, at, addition.series), any -> new ArrayList<>())
                    .add(addition);
            if (!minute.isBefore(Grain.MINUTE.startOf(grain.keptSince(now)))) {
                added.forEach((series, sums) -> inEachView(series, sums, put));
            }
        });
        return cells;
    }

    private static void inEachView(Series series, Sums sums, BiConsumer<String, Addition> put) {
        put.accept(Cell.USERS, new Addition(series, sums, true));
        Addition anybodys = new Addition(series.ofAnybody(), sums, true);
        put.accept(Cell.EVERYBODY, anybodys);
        Series.split(series.teams()).forEach(team -> put.accept(Cell.ofTeam(team), anybodys));
        if (series.sent()) {
            Addition spend = new Addition(series.ofAnyTool(), sums, false);
            put.accept(Cell.SPENDERS, spend);
            put.accept(Cell.spendersOn(series.tool()), spend);
        }
    }

    private static Map<Series, Sums> stored(Session session, Cell cell) throws SQLException {
        PreparedStatement select = session.prepared(SELECT);
        bind(select, cell);
        Map<Series, Sums> all = new HashMap<>();
        try (ResultSet row = select.executeQuery()) {
            if (row.next()) {
                Packing.unpack(row.getBytes(1), all::put);
            }
        }
        return all;
    }

    private static void bind(PreparedStatement statement, Cell cell) throws SQLException {
        statement.setString(1, cell.grain().name());
        statement.setString(2, cell.view());
        statement.setLong(3, cell.at());
        statement.setInt(4, cell.shard());
    }
}
