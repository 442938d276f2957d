package dev.sluice.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.log.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    @Test
    void aDeadReplicasCallsAreFoundBehindOlderLiveOnesWithOneLookAtEachLiveProcess() {
        long[] live = calls(1, 0, 8);
        long[] dead = calls(2, 8, 11);
        long[] restarted = calls(2, 11, 13);
        List<Long> lookedUp = new ArrayList<>();
        Admission admission = new Admission(0, id -> {
            lookedUp.add(id);
            return id >= dead[0] && id < restarted[0] ? Outcome.OUTCOME_UNKNOWN : Outcome.RUNNING;
        });

        assertThat(admission.withoutOrphans(all(live, dead, restarted))).isEqualTo(all(live, restarted));
        assertThat(lookedUp).hasSize(dead.length + 2);
    }

    private static long[] calls(int slot, int from, int to) {
        return LongStream.range(from, to)
                .map(n -> n * (CallIds.LAST_SLOT + 1) + slot)
                .toArray();
    }

    private static long[] all(long[]... parts) {
        return List.of(parts).stream().flatMapToLong(LongStream::of).toArray();
    }
}
