package dev.sluice.core.log;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended.
 *
 * @param detail why, in Sluice's own words, where the outcome does not say it all
 * @param notes a line each: what a rule in report mode would have done, or how much a guardrail found
 */
public record CallEnding(
        Outcome outcome,
        @Nullable String detail,
        Duration duration,
        @Nullable String queryId,
        List<String> notes,
        @Nullable Double estimatedCredits) {
    public CallEnding(Outcome outcome, @Nullable String detail, Duration duration, @Nullable String queryId) {
        this(outcome, detail, duration, queryId, List.of(), null);
    }
}
