package dev.sluice.snowflake.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.registry.Server;
import dev.sluice.core.sql.QueryCanceller;
import dev.sluice.core.upstream.Target;
import dev.sluice.snowflake.SnowflakeConnector;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The MCP server names a query only with its result, so a running one is found in the user's history by its text and its
 * start. If none matches or several do, nothing is cancelled: a wrong guess would stop somebody's other work.
 */
public final class HistoryCanceller implements QueryCanceller {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryCanceller.class);
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);
    private static final Duration LATEST_START = Duration.ofSeconds(30);
    private static final Pattern DATABASE = Pattern.compile("(?i)/databases/([A-Za-z_][\\w$]*)/");

    /** The history drops leading comments, and a final semicolon is no part of a statement. */
    private static final Pattern LEAD = Pattern.compile("(?s)^(?:[\\s\\uFEFF]++|(?:--|//)[^\\n]*+|/\\*.*?\\*/)*+");

    private static final String RUNNING = """
            SELECT QUERY_ID, QUERY_TEXT, START_TIME FROM TABLE(%s.INFORMATION_SCHEMA.QUERY_HISTORY(RESULT_LIMIT => 1000))
            WHERE USER_NAME = CURRENT_USER() AND UPPER(EXECUTION_STATUS) IN ('RUNNING', 'QUEUED', 'BLOCKED', 'RESUMING_WAREHOUSE')""";

    private final SqlApi api;
    private final AtomicInteger underWay = new AtomicInteger();

    public HistoryCanceller(SqlApi api) {
        this.api = api;
    }

    public boolean isIdle() {
        return underWay.get() == 0;
    }

    @Override
    public void cancel(Target target, String sql, Instant sentAt) {
        if (!(target.server().connector() instanceof SnowflakeConnector)) {
            return;
        }
        underWay.incrementAndGet();
        var unused = Futures.attempt(() -> api.query(target, RUNNING.formatted(database(target.server())), List.of()))
                .thenCompose(rows -> {
                    List<String> ids = rows.valueStream()
                            .filter(row -> bare(row.path(1).asString("")).equals(bare(sql))
                                    && startedWith(row.path(2).asString(""), sentAt))
                            .map(row -> row.path(0).asString(""))
                            .toList();
                    if (ids.size() != 1) {
                        LOG.info(
                                "An abandoned query of {} was not cancelled: {} running queries match it",
                                target.user().name(),
                                ids.size());
                        return completedFuture(null);
                    }
                    return api.cancel(target, ids.get(0))
                            .thenAccept(stopped -> LOG.info(
                                    "Abandoned query {} {}", ids.get(0), stopped ? "was cancelled" : "had ended"));
                })
                .exceptionally(failure -> {
                    LOG.warn(
                            "An abandoned query of {} may still be running: {}",
                            target.user().name(),
                            Futures.cause(failure).getMessage());
                    return null;
                })
                .thenRun(underWay::decrementAndGet);
    }

    /** Every database has the function, and the role has USAGE on the one that holds the MCP server. */
    private static String database(Server server) {
        return DATABASE.matcher(server.url().getRawPath())
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("SNOWFLAKE");
    }

    private static String bare(String sql) {
        String text = LEAD.matcher(sql).replaceFirst("").stripTrailing();
        return text.endsWith(";") ? text.substring(0, text.length() - 1).stripTrailing() : text;
    }

    /** The SQL API writes a time as seconds since 1970, perhaps followed by an offset. */
    private static boolean startedWith(String startTime, Instant sentAt) {
        Instant start = Instant.ofEpochMilli(new BigDecimal(startTime.replaceFirst(" .*", ""))
                .movePointRight(3)
                .longValue());
        return start.isAfter(sentAt.minus(CLOCK_SKEW)) && start.isBefore(sentAt.plus(LATEST_START));
    }
}
