package dev.sluice.policy.budget;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.policy.scope.Per;
import java.time.Duration;

/** One call's share of one budget: reserved at admission, and corrected when the call ends. */
final class Charge implements Claim {
    private final Balance opening;
    private final long expected;
    private final ToolCall call;
    private final BudgetAlerts alerts;
    private volatile long reserved;
    private volatile boolean ranLow;

    /** Credits are only known afterwards, so for them {@code expected} is a deposit, and what is left will do. */
    Charge(Period period, Per.Subject subject, long expected, ToolCall call, BudgetAlerts alerts) {
        this.opening = Balance.of(period, subject, EMPTY);
        this.expected = expected;
        this.call = call;
        this.alerts = alerts;
    }

    @Override
    public String key() {
        return opening.key();
    }

    @Override
    public Duration keepFor() {
        return opening.period().keepFor();
    }

    @Override
    public long[] take(long[] tally, Admission admission) {
        Balance balance = balance(tally);
        if (balance.left() < (isCredits() ? 1 : expected)) {
            // A budget is seldom spent to the last byte: it has run out when what remains turns calls away.
            if (balance.isRunningLow() && !call.isRehearsal()) {
                alerts.onExhausted(balance);
            }
            throw new ProblemException(refusal(balance));
        }
        reserved = Math.min(expected, balance.left());
        Balance after = balance.spending(reserved);
        ranLow = after.isRunningLow();
        return after.tally();
    }

    @Override
    public boolean settles(Settlement settlement) {
        return ranLow || isCredits() || !settlement.mayHaveRun();
    }

    @Override
    public long[] settle(long[] tally, Settlement settlement) {
        Balance after = balance(tally).spending(cost(settlement) - reserved);
        if (settlement.mayHaveRun()) {
            alerts.onSpent(after);
        }
        return after.tally();
    }

    private long cost(Settlement settlement) {
        CallEnding ending = settlement.ending();
        if (!settlement.mayHaveRun()) {
            return 0;
        }
        if (!isCredits() || ending.estimatedCredits() == null) {
            return reserved;
        }
        long measured = Measure.ofCredits(ending.estimatedCredits());
        boolean mayRunOn = ending.outcome() == Outcome.CANCELLED || ending.outcome() == Outcome.OUTCOME_UNKNOWN;
        return mayRunOn ? Math.max(measured, reserved) : measured;
    }

    private Problem refusal(Balance balance) {
        Measure measure = balance.budget().measure();
        return Problem.refused(
                Problem.Reason.BUDGET,
                "Budget '%s' has %s left of %s for %s%s. It resets on %s."
                        .formatted(
                                balance.budget().name(),
                                measure.describe(balance.left()),
                                measure.describe(balance.allowed()),
                                balance.subject().label(),
                                isCredits()
                                        ? ", counting running calls"
                                        : ", and this call needs " + measure.describe(expected),
                                balance.period().describeEnd()),
                (isCredits()
                                ? "If calls are running, try again when they have finished. Otherwise wait"
                                : "Narrow the query, wait")
                        + " until then, or ask an admin to top the budget up.");
    }

    private Balance balance(long[] tally) {
        return Balance.of(opening.period(), opening.subject(), tally);
    }

    private boolean isCredits() {
        return opening.budget().measure() == Measure.CREDITS;
    }
}
