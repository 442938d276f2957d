package dev.sluice.policy.limit;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Settlement;
import dev.sluice.policy.scope.Per;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** A place among the calls that may run at once. The tally is their ids, oldest first. */
record Permit(Limit limit, Per.Subject subject, ToolCall call) implements Claim {
    @Override
    public String key() {
        return "concurrent:" + limit.name() + ":" + subject.key();
    }

    /** No call outlives this, so neither does its permit. */
    @Override
    public Duration keepFor() {
        return call.target().max().callTime().plusMinutes(1);
    }

    @Override
    public long[] take(long[] tally, Admission admission) {
        long[] running = tally.length < limit.calls() ? tally : stillRunning(tally, admission);
        if (running.length >= limit.calls()) {
            limit.exceeded(
                    call,
                    "Limit '%s' allows %d call%s at once for %s."
                            .formatted(limit.name(), limit.calls(), limit.calls() == 1 ? "" : "s", subject.label()),
                    "Try again when a running call has finished, in a few seconds.");
            return running;
        }
        long[] joined = Arrays.copyOf(running, running.length + 1);
        joined[running.length] = admission.callId();
        return joined;
    }

    @Override
    public boolean settles(Settlement settlement) {
        return true;
    }

    @Override
    public long[] settle(long[] tally, Settlement settlement) {
        return Arrays.stream(tally).filter(id -> id != settlement.callId()).toArray();
    }

    private long[] stillRunning(long[] ids, Admission admission) {
        Instant expired = admission.now().minus(keepFor());
        return Arrays.stream(admission.withoutOrphans(ids))
                .filter(id -> admission.startOf(id).isAfter(expired))
                .toArray();
    }
}
