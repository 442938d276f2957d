package dev.sluice.snowflake.usage;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.log.Actuals;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.account.SqlSession;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reading ACCOUNT_USAGE wakes a warehouse, so each server is asked rarely, and only if it has calls to settle. Blocks. */
public record Reconciler(CallHistory history, Actuals actuals) {
    private static final Duration BETWEEN_TURNS = Duration.ofHours(6);

    /** QUERY_HISTORY is up to 45 minutes late and QUERY_ATTRIBUTION_HISTORY 8 hours, counted from a query's end. */
    private static final Duration BYTES_KNOWN_AFTER = Duration.ofHours(1);

    private static final Duration CREDITS_KNOWN_AFTER = Duration.ofHours(9);
    private static final Duration CLOCK_SLACK = Duration.ofHours(1);
    private static final int BATCH = 1_000;

    /** Both views are large, and only their start times prune them. */
    private static final String COSTS = """
            SELECT h.query_id, h.bytes_scanned,
                   a.credits_attributed_compute + COALESCE(a.credits_used_query_acceleration, 0) AS credits
            FROM SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY h
            LEFT JOIN SNOWFLAKE.ACCOUNT_USAGE.QUERY_ATTRIBUTION_HISTORY a ON a.query_id = h.query_id AND a.start_time >= %1$s
            WHERE h.start_time >= %1$s AND h.query_id IN (%2$s)""";

    public void settle(String server, SqlSession reporting, Instant now) {
        Instant since = actuals.takeTurn(server, now, now.plus(BETWEEN_TURNS)).orElse(null);
        if (since == null) {
            return;
        }
        List<LoggedCall> batch = new ArrayList<>();
        history.forEach(new CallHistory.Filter(since, now.minus(BYTES_KNOWN_AFTER), null, server, null, null), call -> {
            if (call.ending().queryId() != null) {
                batch.add(call);
            }
            if (batch.size() == BATCH) {
                settle(batch, reporting);
                actuals.settledBefore(server, Collections.min(List.of(call.at(), now.minus(CREDITS_KNOWN_AFTER))));
                batch.clear();
            }
        });
        if (!batch.isEmpty()) {
            settle(batch, reporting);
        }
        actuals.settledBefore(server, now.minus(CREDITS_KNOWN_AFTER));
    }

    /** A retry that adopted a running query shares its id, and the query is counted for the first call alone. */
    private void settle(List<LoggedCall> calls, SqlSession reporting) {
        Map<String, LoggedCall> byQuery = new LinkedHashMap<>();
        calls.forEach(call -> byQuery.putIfAbsent(requireNonNull(call.ending().queryId()), call));
        String sql = COSTS.formatted(
                "'%s'::TIMESTAMPTZ".formatted(calls.get(0).at().minus(CLOCK_SLACK)),
                byQuery.keySet().stream().map(ObjectName::literal).collect(Collectors.joining(", ")));
        Map<LoggedCall, Actuals.Cost> costs = new HashMap<>();
        for (SqlRow row : reporting.run(sql)) {
            String bytes = row.get("bytes_scanned");
            String credits = row.get("credits");
            Optional.ofNullable(byQuery.get(row.get("query_id")))
                    .ifPresent(call -> costs.put(
                            call,
                            new Actuals.Cost(
                                    bytes.isEmpty() ? null : Long.valueOf(bytes),
                                    credits.isEmpty() ? null : new BigDecimal(credits))));
        }
        actuals.record(costs);
    }
}
