package dev.sluice.store.budget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.log.Claim;
import dev.sluice.store.Store;
import dev.sluice.store.StoreFixture;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopUpsTest extends StoreFixture {
    private static final Duration KEEP_FOR = Duration.ofHours(1);

    private record Spend(String key, Duration keepFor) implements Claim {
        @Override
        public long[] take(long[] tally, Admission admission) {
            return add(tally, 0);
        }
    }

    @Test
    void aTopUpAndAnotherReplicasAdmissionsNeverUndoEachOther() {
        Store replica = open();
        flush(replica);
        SqlBudgetStore budgets = new SqlBudgetStore(store().database());
        budgets.change("bxd:ana", KEEP_FOR, tally -> add(tally, 1));

        List<CompletableFuture<Long>> admissions = IntStream.range(0, 30)
                .mapToObj(i -> {
                    CompletableFuture<Long> admitted = replica.ledger()
                            .admit(
                                    entry("run_sql"),
                                    replica.revisions().known(),
                                    List.of(new Spend("b_d:ana", KEEP_FOR)));
                    budgets.change("b_d:ana", KEEP_FOR, tally -> add(tally, 1));
                    return admitted;
                })
                .toList();
        admissions.forEach(CompletableFuture::join);

        assertThat(budgets.startingWith("b_d:")).containsOnlyKeys("ana").containsEntry("ana", new long[] {30, 30});
    }

    private static long[] add(long[] tally, int at) {
        long[] next = Arrays.copyOf(tally, 2);
        next[at]++;
        return next;
    }
}
