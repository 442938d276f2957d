package dev.sluice.policy.approval;

import dev.sluice.core.change.StaleException;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Settlement;
import java.time.Duration;
import java.util.Arrays;

/** A call's use of a grant. A one-use grant's tally is the id of the call that has it. */
record GrantUse(ApprovalRequest grant) implements Claim {
    @Override
    public String key() {
        return ApprovalStore.TALLY_PREFIX + grant.id();
    }

    /** Far past any grant's expiry, since it is also how the history knows that a grant was used. */
    @Override
    public Duration keepFor() {
        return Duration.ofDays(3_650);
    }

    /** A call that loses the race for a grant is decided again, and held. */
    @Override
    public long[] take(long[] tally, Admission admission) {
        if (tally.length > 0 || !admission.now().isBefore(grant.stored().expiresAt())) {
            throw new StaleException();
        }
        return isOneUse() ? new long[] {admission.callId()} : tally;
    }

    @Override
    public boolean settles(Settlement settlement) {
        return isOneUse() && !settlement.mayHaveRun();
    }

    @Override
    public long[] settle(long[] tally, Settlement settlement) {
        return Arrays.stream(tally).filter(id -> id != settlement.callId()).toArray();
    }

    private boolean isOneUse() {
        return grant.details().terms().window() == null;
    }
}
