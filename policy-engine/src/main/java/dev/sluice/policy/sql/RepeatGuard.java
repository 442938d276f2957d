package dev.sluice.policy.sql;

import java.time.Duration;

/**
 * A server's {@code sql.repeat_guard}.
 *
 * @param after a statement that fails after running longer than this is refused for a while
 * @param grace how long a read runs on, or its result is kept, once its client has left
 */
public record RepeatGuard(Duration after, Duration refuseFor, Duration grace) {}
