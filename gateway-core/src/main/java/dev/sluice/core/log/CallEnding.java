package dev.sluice.core.log;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a call ended. The detail says why, in Sluice's own words, where the outcome does not say it all. */
public record CallEnding(
        Outcome outcome,
        @Nullable String detail,
        Duration duration,
        @Nullable String queryId) {}
