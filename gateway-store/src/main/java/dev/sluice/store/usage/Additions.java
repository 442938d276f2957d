package dev.sluice.store.usage;

import dev.sluice.core.usage.Grain;
import dev.sluice.core.usage.Sums;
import dev.sluice.store.database.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What one transaction adds to the roll-ups. A call is added once, to its minute, and spread from there. */
final class Additions {
    /** Bounds the memory of a pass, and the time for which it holds up the call log. */
    private static final int ENOUGH_SUMS = 12_000;

    private final Instant now;
    private final Map<Instant, Map<Series, Sums>> byMinute = new HashMap<>();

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

    boolean areEnough() {
        return byMinute.values().stream().mapToInt(Map::size).sum() >= ENOUGH_SUMS;
    }

    Parts prepare(Session session) throws SQLException {
        Parts parts = new Parts();
        for (Grain grain : Grain.values()) {
            for (Map.Entry<Cell, List<Addition>> cell : spread(grain).entrySet()) {
                Map<Series, Sums> added = new HashMap<>();
                for (Addition addition : cell.getValue()) {
                    Sums sums = added.computeIfAbsent(addition.series, any -> new Sums());
                    var unused = addition.detailed ? sums.add(addition.sums) : sums.addFigures(addition.sums);
                }
                parts.prepare(session, cell.getKey(), added);
            }
        }
        return parts;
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
}
