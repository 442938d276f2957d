package dev.sluice.core.log;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Excerpt;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Logs refusals so that no caller can fill the disk with them. Each is cut short; within a window, one that repeats is
 * counted in its first row; and past a number of rows, all of a caller's others share one row for each outcome.
 */
public final class RefusalLog {
    static final int ROWS_PER_WINDOW = 30;
    static final int MAX_ARGUMENTS = 512;
    static final Duration WINDOW = Duration.ofMinutes(1);
    private static final String MANY = "*";

    private final Ledger ledger;
    private final Cache<String, Map<Row, Long>> rowsByCaller;

    private record Row(String server, String tool, String arguments, Outcome outcome, String cause) {}

    public RefusalLog(Ledger ledger, InstantSource clock) {
        this.ledger = ledger;
        this.rowsByCaller = Caffeine.newBuilder()
                .expireAfterWrite(WINDOW)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .build();
    }

    public void record(CallEntry entry, CallEnding ending) {
        Map<Row, Long> rows = rowsByCaller.get(entry.caller().id(), any -> new HashMap<>());
        Row row = new Row(
                entry.server(),
                entry.tool(),
                cutShort(entry.arguments()),
                ending.outcome(),
                requireNonNullElse(ending.detail(), ""));
        synchronized (rows) {
            if (rows.size() >= ROWS_PER_WINDOW && !rows.containsKey(row)) {
                row = new Row(MANY, MANY, "{}", ending.outcome(), "");
            }
            Long id = rows.get(row);
            if (id != null) {
                ledger.repeat(id);
            } else {
                rows.put(row, ledger.refuse(entry.as(row.server, row.tool, row.arguments), ending));
            }
        }
    }

    private static String cutShort(String arguments) {
        return arguments.length() <= MAX_ARGUMENTS
                ? arguments
                : RawJson.of(Excerpt.cut(arguments, MAX_ARGUMENTS)).toString();
    }
}
