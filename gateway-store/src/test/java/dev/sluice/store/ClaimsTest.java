package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.async.Futures;
import dev.sluice.core.connector.Login;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallFacts;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.store.log.SqlTallies;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimsTest extends StoreFixture {
    private static final Problem FULL = Problem.refused(Problem.Reason.RATE_LIMIT, "It is full.", "Wait.");

    /** Counts up to a cap, and gives back what did not run. */
    private record Counter(String key, int cap) implements Claim {
        @Override
        public Duration keepFor() {
            return Duration.ofHours(1);
        }

        @Override
        public long[] take(long[] tally, Admission admission) {
            if (tally.length == cap) {
                throw new ProblemException(FULL);
            }
            return new long[tally.length + 1];
        }

        @Override
        public boolean settles(Settlement settlement) {
            return !settlement.mayHaveRun();
        }

        @Override
        public long[] settle(long[] tally, Settlement settlement) {
            return new long[tally.length - 1];
        }
    }

    @Test
    void racingReplicasNeverTakeMoreThanThereIs() {
        List<Store> replicas = List.of(store(), open());
        replicas.forEach(StoreFixture::flush);

        List<CompletableFuture<Long>> attempts = IntStream.range(0, 60)
                .mapToObj(i -> admit(replicas.get(i % 2), new Counter("shared", 7)))
                .toList();

        assertThat(attempts.stream()
                        .map(attempt ->
                                attempt.handle((id, failure) -> failure == null).join()))
                .filteredOn(Boolean::booleanValue)
                .hasSize(7);
        assertThat(calls(store())).hasSize(7);
    }

    @Test
    void eachOfManyTalliesInABatchIsReadAsItself() {
        Claim[] many =
                IntStream.range(0, 70).mapToObj(i -> new Counter("user" + i, 9)).toArray(Claim[]::new);

        admit(store(), Arrays.copyOfRange(many, 20, 70)).join();
        admit(store(), many).join();

        SqlTallies tallies = new SqlTallies(store().database());
        for (int i = 0; i < many.length; i++) {
            assertThat(tallies.read("user" + i)).hasSize(i < 20 ? 1 : 2);
        }
    }

    @Test
    void aCallTakesAllOfItsClaimsOrNone() {
        assertThatThrownBy(() -> Futures.await(admit(store(), new Counter("roomy", 5), new Counter("full", 0))))
                .hasMessage(FULL.explanation());

        assertThat(new SqlTallies(store().database()).read("roomy")).isEmpty();
        assertThat(calls(store())).isEmpty();
    }

    @Test
    void onlyACallThatDidNotRunGivesItsClaimBack() {
        Counter once = new Counter("once", 1);

        store().ledger().settle(new Settlement(admit(store(), once).join(), REFUSED, false), List.of(once));
        store().ledger().settle(new Settlement(admit(store(), once).join(), OK, true), List.of(once));

        assertThatThrownBy(() -> Futures.await(admit(store(), once))).hasMessage(FULL.explanation());
    }

    @Test
    void theLogFindsWhoReadATableAndPagesBackwards() {
        List<Long> ids = Stream.of("PROD.PAY.PAYMENTS", "PROD.PAY.OLD_PAYMENTS", "PAYMENTS")
                .map(this::read)
                .toList();
        CallHistory.Filter payments = new CallHistory.Filter(null, null, null, null, null, null, "payments");

        assertThat(calls(store(), payments)).extracting(LoggedCall::id).containsExactly(ids.get(0), ids.get(2));
        assertThat(store().history().newestFirst(CallHistory.Filter.ALL, ids.get(2), 1))
                .extracting(LoggedCall::id)
                .containsExactly(ids.get(1));
        assertThat(store().history().find(ids.get(0)).orElseThrow().entry().facts())
                .isEqualTo(new CallFacts("gwen@example.com", List.of("A.B.C", "PROD.PAY.PAYMENTS"), 5L, null, null));
    }

    private long read(String table) {
        CallFacts facts = new CallFacts("gwen@example.com", List.of("A.B.C", table), 5L, null, null);
        CallEntry entry =
                new CallEntry(ANA, List.of(), "laptop", null, "warehouse", "run_sql", "{}", Login.UNKNOWN, facts);
        return store().ledger()
                .admit(entry, store().revisions().known(), List.of())
                .join();
    }

    private static CompletableFuture<Long> admit(Store store, Claim... claims) {
        return store.ledger().admit(entry("run_sql"), store.revisions().known(), List.of(claims));
    }
}
