package dev.sluice.policy.budget;

import dev.sluice.policy.scope.Per;

/**
 * Where one user, team or server stands in a period. Its tally is {@code used} and {@code toppedUp}.
 *
 * @param used with what running calls have reserved
 */
public record Balance(Period period, Per.Subject subject, long used, long toppedUp) {
    static Balance of(Period period, Per.Subject subject, long[] tally) {
        return tally.length == 0
                ? new Balance(period, subject, 0, 0)
                : new Balance(period, subject, tally[0], tally[1]);
    }

    public Budget budget() {
        return period.budget();
    }

    public long allowed() {
        return budget().amount() + toppedUp;
    }

    public long left() {
        return Math.max(0, allowed() - used);
    }

    boolean isRunningLow() {
        return left() <= allowed() / 5;
    }

    String key() {
        return period.keyPrefix() + subject.key();
    }

    long[] tally() {
        return new long[] {used, toppedUp};
    }

    Balance spending(long amount) {
        return new Balance(period, subject, Math.max(0, used + amount), toppedUp);
    }
}
