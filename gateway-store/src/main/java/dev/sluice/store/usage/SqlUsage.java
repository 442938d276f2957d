package dev.sluice.store.usage;

import dev.sluice.core.log.Outcome;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import dev.sluice.store.log.CallIds;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

public final class SqlUsage implements Usage {
    private final Database database;

    public SqlUsage(Database database) {
        this.database = database;
    }

    @Override
    public void byTool(Span span, Filter filter, Consumer<ByTool> action) {
        String view = filter.user() != null
                ? Cell.ofUser(filter.user())
                : filter.team() != null ? Cell.ofTeam(filter.team()) : Cell.EVERYBODY;
        String sql = """
                SELECT at, server, tool, outcome, sent, teams, calls, bytes, nanocredits, durations, costliest
                FROM rollups WHERE %s AND tool = coalesce(:tool, tool)
                """;
        var unused = database.run(handle -> select(handle, sql, view, span, filter)
                .bind("tool", filter.tool())
                .scanResultSet((results, context) -> {
                    for (ResultSet row = results.get(); row.next(); ) {
                        if (filter.user() == null || isInTeam(Series.split(row.getString(6)), filter)) {
                            action.accept(new ByTool(
                                    Instant.ofEpochMilli(row.getLong(1)),
                                    row.getString(2),
                                    row.getString(3),
                                    Columns.constant(row, "outcome", Outcome.class),
                                    row.getBoolean(5),
                                    sums(row, 7)));
                        }
                    }
                    return true;
                }));
    }

    @Override
    public List<ByUser> byUser(Span span, Filter filter) {
        String view = filter.user() != null
                ? Cell.ofUser(filter.user())
                : filter.tool() != null ? Cell.spendersOn(filter.tool()) : Cell.SPENDERS;
        String sql = """
                SELECT caller, teams, sum(calls), sum(bytes), sum(nanocredits)
                FROM rollups WHERE %s AND sent AND tool = coalesce(:tool, tool) GROUP BY caller, teams
                """;
        return database.run(handle -> select(handle, sql, view, span, filter)
                .bind("tool", filter.user() == null ? null : filter.tool())
                .map((row, context) -> new ByUser(
                        row.getString(1),
                        Series.split(row.getString(2)),
                        new Sums().add(row.getLong(3), row.getDouble(4), row.getLong(5))))
                .filter(user -> isInTeam(user.teams(), filter))
                .list());
    }

    @Override
    public Instant timeOf(long callId) {
        return CallIds.time(callId);
    }

    /** Reads five columns, from {@code calls} on. */
    static Sums sums(ResultSet row, int calls) throws SQLException {
        Sums sums = new Sums().add(row.getLong(calls), row.getDouble(calls + 1), row.getLong(calls + 2));
        sums.durations.addEncoded(row.getBytes(calls + 3));
        sums.costliest.addEncoded(row.getBytes(calls + 4));
        return sums;
    }

    private static boolean isInTeam(List<String> teams, Filter filter) {
        return filter.team() == null || teams.contains(filter.team());
    }

    private static Query select(Handle handle, String sql, String view, Span span, Filter filter) {
        Set<String> servers = filter.servers();
        Query query = handle.createQuery(sql.replace("%s", """
                        grain = :grain AND view_name = :view AND at >= :since AND at < :until AND calls > 0
                        AND caller_id = coalesce(:id, caller_id)
                        """ + (servers == null ? "" : "AND server IN (<servers>)")))
                .bind("grain", span.grain().name())
                .bind("view", view)
                .bind("since", span.since().toEpochMilli())
                .bind("until", span.until().toEpochMilli())
                .bind("id", filter.userId());
        return servers == null ? query : query.bindList("servers", List.copyOf(servers));
    }
}
