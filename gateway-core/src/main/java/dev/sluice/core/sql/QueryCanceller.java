package dev.sluice.core.sql;

import dev.sluice.core.upstream.Target;
import java.time.Instant;

/** Stops a query that nobody waits for. Closing the connection does not: the warehouse would go on billing. */
@FunctionalInterface
public interface QueryCanceller {
    /** Does its best without blocking, and does nothing unless it can tell which query is meant. */
    void cancel(Target target, String sql, Instant sentAt);
}
