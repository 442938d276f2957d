package dev.sluice.store.log;

import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallFacts;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.store.actual.SqlActuals;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the log a page of ids at a time, so that no statement is long. A search asks the index as far as that goes. */
public final class SqlCallHistory implements CallHistory {
    static final int PAGE = 1000;

    private static final int CANDIDATES = 128;
    private static final int NO_SLOT = 0;
    private static final Duration TURN_FOR_OTHERS = Duration.ofMillis(2);

    /** Long arguments are left out, and fetched one at a time. */
    private static final String SELECT = """
            SELECT calls.id, decision, caller_id, caller, teams, via, client, server, tool, upstream_user, upstream_role,
                   approver, tables_read, bytes, virtual_name, parent_id, notes, nanocredits,
                   CASE WHEN octet_length(arguments) <= 8192 THEN arguments ELSE '' END AS arguments,
                   coalesce(outcome, 'running') AS outcome, detail, duration_micros, query_id, repeats,
                   actual_bytes, actual_nanocredits
            FROM calls LEFT JOIN endings ON endings.id = calls.id AND endings.id BETWEEN :first AND :last
                       LEFT JOIN actuals ON actuals.id = calls.id AND actuals.id BETWEEN :first AND :last
            WHERE calls.id %s
              AND caller = coalesce(:caller, caller) AND server = coalesce(:server, server) AND tool = coalesce(:tool, tool)
              AND coalesce(outcome, 'running') = coalesce(:outcome, outcome, 'running')
              AND (:table = '' OR '.' || replace(upper(tables_read), :eol, :eol || '.') LIKE :table ESCAPE '!')
            ORDER BY calls.id
            """;

    private final Database database;

    private record Page(long first, long last) {}

    public SqlCallHistory(Database database) {
        this.database = database;
    }

    @Override
    public void forEach(Filter filter, Consumer<LoggedCall> action) {
        endOrphans();
        long first = filter.since() == null ? 0 : CallIds.firstAt(filter.since());
        long end = filter.until() == null ? Long.MAX_VALUE : CallIds.firstAt(filter.until());
        // Calls that arrive meanwhile are left out, or a slow reader would never finish.
        long last = Math.min(
                end - 1,
                database.run(handle -> handle.select("SELECT coalesce(max(id), 0) FROM calls")
                        .mapTo(long.class)
                        .one()));
        for (Page page = page(first, last); page != null; page = page(page.last + 1, last)) {
            read(page, filter).forEach(call -> withArguments(call).ifPresent(action));
        }
    }

    @Override
    public List<LoggedCall> newestFirst(Filter filter, long beforeId, int limit) {
        long first = filter.since() == null ? 0 : CallIds.firstAt(filter.since());
        long end = Math.min(beforeId, filter.until() == null ? Long.MAX_VALUE : CallIds.firstAt(filter.until()));
        CallIndex index = new CallIndex(database, filter);
        long unindexed = index.helps() ? Math.max(first, database.run(CallIndex::indexedUpTo) + 1) : first;
        List<LoggedCall> found = new ArrayList<>();
        int size = index.helps() ? PAGE : Math.min(PAGE, limit);
        for (Page page = pageBefore(unindexed, end, size);
                page != null && found.size() < limit;
                page = pageBefore(unindexed, /* end= */ page.first, size)) {
            takeNewest(read(page, filter), found, limit);
        }
        if (found.size() < limit && unindexed > first) {
            index.search(first, Math.min(end, unindexed), ids -> {
                for (int from = 0; from < ids.size() && found.size() < limit; from += CANDIDATES) {
                    takeNewest(read(ids.subList(from, Math.min(ids.size(), from + CANDIDATES)), filter), found, limit);
                }
                return found.size() < limit;
            });
        }
        return found;
    }

    @Override
    public Optional<LoggedCall> find(long id) {
        return read(new Page(id, id), Filter.ALL).stream().findFirst().flatMap(this::withArguments);
    }

    @Override
    public long deleteBefore(Instant cutoff) {
        long last = CallIds.firstAt(cutoff) - 1;
        long deleted = 0;
        for (Page page = page(0, last); page != null; page = page(page.last + 1, last)) {
            deleted += delete(page);
            LockSupport.parkNanos(TURN_FOR_OTHERS.toNanos());
        }
        return deleted;
    }

    private void endOrphans() {
        database.run(handle -> {
            try {
                Orphans.endAll(database.dialect(), handle, NO_SLOT);
                return true;
            } catch (SQLException | IOException e) {
                throw new StoreException("Cannot tell which gateways are running", e);
            }
        });
    }

    private @Nullable Page page(long first, long last) {
        return database.run(handle -> handle.select(
                                "SELECT max(id) FROM (SELECT id FROM calls WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?) AS page",
                                first,
                                last,
                                PAGE)
                        .mapTo(Long.class)
                        .findOne())
                .map(highest -> new Page(first, highest))
                .orElse(null);
    }

    private @Nullable Page pageBefore(long first, long end, int size) {
        return database.run(handle -> handle.select(
                                "SELECT min(id) FROM (SELECT id FROM calls WHERE id >= ? AND id < ? ORDER BY id DESC LIMIT ?) AS page",
                                first,
                                end,
                                size)
                        .mapTo(Long.class)
                        .findOne())
                .map(lowest -> new Page(lowest, end - 1))
                .orElse(null);
    }

    /** Matches a line whose last parts are these. */
    private static String endingIn(String table) {
        return "%." + table.toUpperCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "\n%";
    }

    private int delete(Page page) {
        return database.run(connection -> connection.inTransaction(handle -> {
            handle.execute("DELETE FROM endings WHERE id BETWEEN ? AND ?", page.first, page.last);
            return handle.execute("DELETE FROM calls WHERE id BETWEEN ? AND ?", page.first, page.last);
        }));
    }

    private void takeNewest(List<LoggedCall> calls, List<LoggedCall> found, int limit) {
        for (int i = calls.size() - 1; i >= 0 && found.size() < limit; i--) {
            withArguments(calls.get(i)).ifPresent(found::add);
        }
    }

    private List<LoggedCall> read(List<Long> newestFirst, Filter filter) {
        Page page = new Page(newestFirst.get(newestFirst.size() - 1), newestFirst.get(0));
        return read(page, "IN (" + Orphans.list(newestFirst) + ")", filter);
    }

    private List<LoggedCall> read(Page page, Filter filter) {
        return read(page, "BETWEEN :first AND :last", filter);
    }

    private List<LoggedCall> read(Page page, String ids, Filter filter) {
        return database.run(handle -> handle.createQuery(SELECT.formatted(ids))
                .bind("first", page.first)
                .bind("last", page.last)
                .bind("caller", filter.caller())
                .bind("server", filter.server())
                .bind("tool", filter.tool())
                .bind("table", filter.table() == null ? "" : endingIn(filter.table()))
                .bind("eol", "\n")
                .bind("outcome", filter.outcome() == null ? null : Values.label(filter.outcome()))
                .map((row, context) -> call(row))
                .list());
    }

    /** Empty if retention has just deleted the call. */
    private Optional<LoggedCall> withArguments(LoggedCall call) {
        CallEntry entry = call.entry();
        if (!entry.arguments().isEmpty()) {
            return Optional.of(call);
        }
        return database.run(handle -> handle.select("SELECT arguments FROM calls WHERE id = ?", call.id())
                        .mapTo(String.class)
                        .findOne())
                .map(arguments -> entry.as(entry.server(), entry.tool(), arguments))
                .map(whole -> new LoggedCall(
                        call.id(), call.at(), whole, call.decision(), call.ending(), call.count(), call.actual()));
    }

    private static LoggedCall call(ResultSet row) throws SQLException {
        long id = row.getLong("id");
        String teams = row.getString("teams");
        CallEntry entry = new CallEntry(
                new User(row.getString("caller_id"), row.getString("caller")),
                teams.isEmpty() ? List.of() : List.of(teams.split(",")),
                row.getString("via"),
                row.getString("client"),
                row.getString("server"),
                row.getString("tool"),
                row.getString("arguments"),
                Columns.login(row),
                new CallFacts(
                        row.getString("approver"),
                        Columns.lines(row, "tables_read"),
                        Columns.longOrNull(row, "bytes"),
                        row.getString("virtual_name"),
                        Columns.longOrNull(row, "parent_id")));
        Long nanocredits = Columns.longOrNull(row, "nanocredits");
        CallEnding ending = new CallEnding(
                Columns.constant(row, "outcome", Outcome.class),
                row.getString("detail"),
                Duration.of(row.getLong("duration_micros"), ChronoUnit.MICROS),
                row.getString("query_id"),
                Columns.lines(row, "notes"),
                nanocredits == null ? null : nanocredits / 1e9);
        return new LoggedCall(
                id,
                CallIds.time(id),
                entry,
                Columns.constant(row, "decision", Decision.class),
                ending,
                1 + row.getInt("repeats"),
                SqlActuals.cost(row));
    }
}
