package dev.sluice.core.log;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the log. While the call runs, and if its process died first, its ending has a duration of zero.
 *
 * @param id rises with time
 * @param count how many refusals the row stands for
 * @param actual null until the upstream has reported what it cost
 */
public record LoggedCall(
        long id,
        Instant at,
        CallEntry entry,
        Decision decision,
        CallEnding ending,
        int count,
        Actuals.@Nullable Cost actual) {
    public LoggedCall(long id, Instant at, CallEntry entry, Decision decision, CallEnding ending, int count) {
        this(id, at, entry, decision, ending, count, null);
    }
}
