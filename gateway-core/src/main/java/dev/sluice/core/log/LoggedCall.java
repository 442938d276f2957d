package dev.sluice.core.log;

import java.time.Instant;

/**
 * A row of the log. While the call runs, and if its process died first, its ending has a duration of zero.
 *
 * @param id rises with time
 * @param count how many refusals the row stands for
 */
public record LoggedCall(long id, Instant at, CallEntry entry, Decision decision, CallEnding ending, int count) {}
