package dev.sluice.admin.usage;

import dev.sluice.core.log.Outcome;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers of one point in time, one tool, or a whole range. */
public final class Figures {
    public static final List<Integer> PERCENTILES = List.of(50, 75, 90, 99);

    private final Sums sent = new Sums();
    private final Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Outcome, Double> unscanned = new EnumMap<>(Outcome.class);

    /** What an outcome is counted as. A policy that does its job is not a failure. */
    public enum Kind {
        FINE,
        FAILED,
        STOPPED;

        public static Kind of(Outcome outcome) {
            return switch (outcome) {
                case RUNNING, OK, CANCELLED -> FINE;
                case TOOL_ERROR, UPSTREAM, OUTCOME_UNKNOWN, UNAVAILABLE, NOT_CONNECTED, UNKNOWN_TOOL -> FAILED;
                case HELD, DENIED, POLICY, RATE_LIMIT, BUDGET, COST, REPEAT, GUARDRAIL -> STOPPED;
            };
        }
    }

    void add(Usage.ByTool row) {
        outcomes.merge(row.outcome(), row.sums().calls(), Long::sum);
        if (row.sent()) {
            sent.add(row.sums());
        } else {
            unscanned.merge(row.outcome(), row.sums().bytes(), Double::sum);
        }
    }

    public long calls() {
        return outcomes.values().stream().mapToLong(Long::longValue).sum();
    }

    public long calls(Outcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    public long calls(Kind kind) {
        return outcomes(kind).stream().mapToLong(this::calls).sum();
    }

    /** Those that occurred, the most frequent first. */
    public List<Outcome> outcomes(Kind kind) {
        return outcomes.keySet().stream()
                .filter(outcome -> Kind.of(outcome) == kind)
                .sorted(Comparator.comparingLong(outcome -> -calls(outcome)))
                .toList();
    }

    /** Durations and spend are those of the calls that reached an upstream. */
    public Sums sent() {
        return sent;
    }

    /** What the calls that were not sent would have scanned, as far as they had an estimate. */
    public double unscanned(Outcome outcome) {
        return unscanned.getOrDefault(outcome, 0.0);
    }

    public @Nullable Double milliseconds(int percentile) {
        return sent.durations
                .percentile(percentile)
                .map(duration -> duration.toNanos() / 1e6)
                .orElse(null);
    }
}
