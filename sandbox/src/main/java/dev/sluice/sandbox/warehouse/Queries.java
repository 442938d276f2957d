package dev.sluice.sandbox.warehouse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs statements as Snowflake would beyond DuckDB's dialect: with history, delays, plans, chains and cancelling. */
public final class Queries {
    private static final int REMEMBERED = 1_000;
    private static final Pattern EXPLAIN = Pattern.compile("(?i)\\s*EXPLAIN\\s+USING\\s+JSON\\b");
    private static final Pattern CANCEL =
            Pattern.compile("(?i)\\s*SELECT\\s+SYSTEM\\$CANCEL_QUERY\\s*\\(\\s*'([^']*)'\\s*\\)[\\s;]*");

    private final Warehouse warehouse;
    private final Deque<Query> history = new ArrayDeque<>();
    private final Map<String, Duration> delays =
            new ConcurrentHashMap<>(Map.of("ORDER_ARCHIVE", Duration.ofSeconds(45)));

    public Queries(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public synchronized Query begin(String user, Role role, Query.Via via, String sql) {
        var query = new Query(user, role, via, sql);
        history.addLast(query);
        if (history.size() > REMEMBERED) {
            history.removeFirst();
        }
        return query;
    }

    /** Blocks until the statement ends. A chain gives the rows of its last link. */
    public Rows run(Query query, Warehouse.Access access, List<String> bindings) {
        return answer(query, () -> {
            List<String> links = SqlText.links(SqlText.bind(query.text(), bindings));
            Rows rows = runLink(query, access, links.get(0));
            for (String link : links.subList(1, links.size())) {
                rows = runLink(query, access, link);
            }
            return rows;
        });
    }

    /** Ends the statement as its work ends. */
    public Rows answer(Query query, Supplier<Rows> work) {
        try {
            Rows rows = work.get();
            query.end(Query.Status.SUCCESS);
            query.requireNotCancelled();
            return rows;
        } catch (RuntimeException failure) {
            query.end(Query.Status.FAILED);
            query.requireNotCancelled();
            throw failure;
        }
    }

    private Rows runLink(Query query, Warehouse.Access access, String sql) {
        Matcher explain = EXPLAIN.matcher(sql);
        if (explain.lookingAt()) {
            return Rows.single("content", new Planner(warehouse, query).plan(sql.substring(explain.end())));
        }
        Matcher cancel = CANCEL.matcher(sql);
        if (cancel.matches()) {
            String id = cancel.group(1);
            boolean stopped = find(query.user(), id).map(Query::cancel).orElse(false);
            return Rows.single(
                    "SYSTEM$CANCEL_QUERY",
                    stopped
                            ? "query [" + id + "] terminated."
                            : "Identified SQL statement is not currently executing.");
        }
        if (!QueryHistory.isReadBy(sql)) {
            String folded = sql.toUpperCase(Locale.ROOT);
            delays.forEach((text, delay) -> query.sleep(folded.contains(text) ? delay : Duration.ZERO));
        }
        String runnable = QueryHistory.isReadBy(sql) ? QueryHistory.expand(sql, of(query.user())) : sql;
        return warehouse.run(
                query.user(),
                query.role(),
                access,
                AccountUsage.expand(runnable, query.role(), this::all),
                query::runsAs);
    }

    public Optional<Query> find(String user, String id) {
        return of(user).stream().filter(query -> query.id().equals(id)).findFirst();
    }

    public synchronized List<Query> all() {
        return List.copyOf(history);
    }

    public synchronized void forgetEnded() {
        history.removeIf(query -> query.status() != Query.Status.RUNNING);
    }

    public void delay(String containing, Duration delay) {
        delays.put(containing.toUpperCase(Locale.ROOT), delay);
    }

    public void release() {
        delays.clear();
        all().forEach(Query::wake);
    }

    private List<Query> of(String user) {
        return all().stream().filter(query -> query.user().equals(user)).toList();
    }
}
