package dev.sluice.store.log;

import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import java.time.Instant;
import java.util.function.LongFunction;

record Admission(long callId, LongFunction<Outcome> outcomes) implements Claim.Admission {
    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public Outcome outcomeOf(long earlierCallId) {
        return outcomes.apply(earlierCallId);
    }

    @Override
    public Instant startOf(long earlierCallId) {
        return CallIds.time(earlierCallId);
    }
}
