package dev.sluice.store.log;

import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import java.time.Instant;
import java.util.BitSet;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

record Admission(long callId, LongFunction<Outcome> outcomes) implements Claim.Admission {
    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public Outcome outcomeOf(long earlierCallId) {
        return outcomes.apply(earlierCallId);
    }

    /** A slot's orphans are older than the calls of the process that has it now. */
    @Override
    public long[] withoutOrphans(long[] callIds) {
        BitSet liveSlots = new BitSet();
        LongStream.Builder kept = LongStream.builder();
        for (long id : callIds) {
            int slot = (int) (id & CallIds.LAST_SLOT);
            if (liveSlots.get(slot) || outcomeOf(id) == Outcome.RUNNING) {
                liveSlots.set(slot);
                kept.add(id);
            }
        }
        return kept.build().toArray();
    }

    @Override
    public Instant startOf(long earlierCallId) {
        return CallIds.time(earlierCallId);
    }
}
