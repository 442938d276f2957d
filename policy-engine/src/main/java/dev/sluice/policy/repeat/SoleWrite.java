package dev.sluice.policy.repeat;

import dev.sluice.core.crypto.Digests;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;

/** The right to send one write. The tally is the id of the last call that did, and when it ended in doubt, if it did. */
record SoleWrite(RepeatKey write, Duration refuseFor, Duration callTime) implements Claim {
    @Override
    public String key() {
        return "write:" + Digests.sha256(write.toString());
    }

    @Override
    public Duration keepFor() {
        return callTime.plus(refuseFor);
    }

    @Override
    public long[] take(long[] tally, Admission admission) {
        if (tally.length > 0) {
            Outcome last = admission.outcomeOf(tally[0]);
            if (last == Outcome.RUNNING) {
                throw refusal(
                        "The same write is still running.", "Wait for it to end, then check its effect with a read.");
            }
            // After a crash nobody noted the ending.
            Instant until =
                    (tally.length > 1 ? Instant.ofEpochMilli(tally[1]) : admission.startOf(tally[0])).plus(refuseFor);
            if ((tally.length > 1 || last == Outcome.OUTCOME_UNKNOWN)
                    && admission.now().isBefore(until)) {
                throw refusal(
                        "The same write was sent a moment ago and its outcome is unknown, so this one could apply it twice.",
                        "Check its effect with a read. If it is still needed, it can be sent again in %d s."
                                .formatted(
                                        Duration.between(admission.now(), until).toSeconds() + 1));
            }
        }
        return new long[] {admission.callId()};
    }

    @Override
    public boolean settles(Settlement settlement) {
        return true;
    }

    @Override
    public long[] settle(long[] tally, Settlement settlement) {
        Outcome outcome = settlement.ending().outcome();
        boolean inDoubt = settlement.mayHaveRun() && outcome != Outcome.OK && outcome != Outcome.TOOL_ERROR;
        return inDoubt ? new long[] {settlement.callId(), System.currentTimeMillis()} : EMPTY;
    }

    private static ProblemException refusal(String cause, String remedy) {
        return new ProblemException(Problem.refused(Problem.Reason.REPEAT, cause, remedy));
    }
}
