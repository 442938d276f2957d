package dev.sluice.policy.budget;

import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The tallies that {@link Claim}s keep, reached from outside a call. Blocks. */
public interface BudgetStore {
    /** By the rest of their keys. */
    Map<String, long[]> startingWith(String prefix);

    /** Takes its turn among admissions, and is fully synced. Returns the new tally. */
    long[] change(String key, Duration keepFor, UnaryOperator<long[]> change);
}
