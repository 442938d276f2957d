package dev.sluice.store.usage;

import dev.sluice.core.config.Values;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import dev.sluice.store.database.Database;
import dev.sluice.store.log.CallIds;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

public final class SqlUsage implements Usage {
    private static final int ROWS_AT_A_TIME = 64;

    private final Database database;

    private record Spender(String user, String teams) {}

    private interface Visitor {
        void visit(Instant at, Series series, Sums sums);
    }

    public SqlUsage(Database database) {
        this.database = database;
    }

    @Override
    public void byTool(Span span, Filter filter, Consumer<ByTool> action) {
        String view = filter.user() != null
                ? Cell.USERS
                : filter.team() != null ? Cell.ofTeam(filter.team()) : Cell.EVERYBODY;
        Function<String, Outcome> outcomes = Values.oneOf(Outcome.class);
        read(
                view,
                span,
                filter,
                (at, series, sums) -> action.accept(new ByTool(
                        at, series.server(), series.tool(), outcomes.apply(series.outcome()), series.sent(), sums)));
    }

    @Override
    public List<ByUser> byUser(Span span, Filter filter) {
        String view = filter.user() != null
                ? Cell.USERS
                : filter.tool() != null ? Cell.spendersOn(filter.tool()) : Cell.SPENDERS;
        Map<Spender, Sums> spent = new HashMap<>();
        read(view, span, filter, (at, series, sums) -> {
            if (series.sent()) {
                spent.computeIfAbsent(new Spender(series.user(), series.teams()), any -> new Sums())
                        .addFigures(sums);
            }
        });
        return spent.entrySet().stream()
                .map(each -> new ByUser(each.getKey().user, Series.split(each.getKey().teams), each.getValue()))
                .toList();
    }

    @Override
    public Instant timeOf(long callId) {
        return CallIds.time(callId);
    }

    private void read(String view, Span span, Filter filter, Visitor visitor) {
        String shard = filter.user() == null ? "" : " AND shard = " + Cell.shardOf(filter.user());
        // PostgreSQL's driver fetches a little at a time only within a transaction.
        var unused = database.run(connection -> connection.inTransaction(handle -> handle.select(
                        "SELECT at, series FROM rollups WHERE grain = ? AND view_name = ? AND at >= ? AND at < ?"
                                + shard + " ORDER BY at",
                        span.grain().name(),
                        view,
                        span.since().toEpochMilli(),
                        span.until().toEpochMilli())
                .setFetchSize(ROWS_AT_A_TIME)
                .scanResultSet((results, context) -> {
                    ResultSet row = results.get();
                    for (boolean more = row.next(); more; ) {
                        long at = row.getLong(1);
                        // A later part may take back what an earlier one counted.
                        Map<Series, Sums> whole = new HashMap<>();
                        for (; more && row.getLong(1) == at; more = row.next()) {
                            Packing.unpack(row.getBytes(2), (series, sums) -> {
                                if (series.matches(filter)) {
                                    whole.merge(series, sums, Sums::add);
                                }
                            });
                        }
                        whole.values().removeIf(sums -> sums.calls() == 0);
                        whole.forEach((series, sums) -> visitor.visit(Instant.ofEpochMilli(at), series, sums));
                    }
                    return true;
                })));
    }
}
