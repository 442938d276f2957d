package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallFacts;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.usage.Grain;
import dev.sluice.core.usage.Range;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import dev.sluice.store.usage.RollUps;
import dev.sluice.store.usage.SqlUsage;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RollUpsTest extends StoreFixture {
    private Instant now = Instant.now();

    @Test
    void countsACallOnceItHasEndedAndOnlyOnce() {
        long id = admit(store(), "slow");
        catchUp();
        assertThat(counted()).isEmpty();

        settle(id, OK);
        catchUp();
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.OK, 1L));
    }

    @Test
    void followsARefusalWhoseCountGrows() {
        long id = store().ledger().refuse(entry("erase"), REFUSED);
        catchUp();
        store().ledger().repeat(id);
        store().ledger().repeat(id);
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.POLICY, 3L));
    }

    @Test
    void replacesAnUnknownOutcomeWithTheTrueOne() throws SQLException {
        long id = admit(store(), "slow");
        place.execute(
                "INSERT INTO endings (id, outcome, duration_micros) VALUES (%d, 'outcome_unknown', 0)".formatted(id));
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.OUTCOME_UNKNOWN, 1L));

        settle(id, OK);
        assertThat(search(new CallHistory.Filter(null, null, null, null, null, Outcome.OK)))
                .containsExactly(id);
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.OK, 1L));
    }

    @Test
    void countsARowThatArrivesBehindOthers() throws SQLException {
        long id = store().ledger().refuse(entry("erase"), REFUSED);
        catchUp();
        place.execute("""
                INSERT INTO calls (id, decision, caller_id, caller, teams, via, server, tool, arguments)
                VALUES (%d, 'refused', 'u2', 'ben@example.com', '', 'laptop', 'chat', 'post', '{}')""".formatted(id - 1));
        place.execute("INSERT INTO endings (id, outcome, duration_micros) VALUES (%d, 'budget', 0)".formatted(id - 1));
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.POLICY, 1L, Outcome.BUDGET, 1L));
    }

    @Test
    void aPassThatFailsHalfWayCountsNothing() throws SQLException {
        settle(admit(store(), "query"), OK);
        place.execute("ALTER TABLE call_terms RENAME TO aside");
        assertThatThrownBy(this::catchUp).isInstanceOf(RuntimeException.class);
        assertThat(counted()).isEmpty();

        place.execute("ALTER TABLE aside RENAME TO call_terms");
        catchUp();
        assertThat(counted()).isEqualTo(Map.of(Outcome.OK, 1L));
    }

    @Test
    void replicasCountEachCallOnceAndTheIndexFindsWhatAScanFinds() {
        Random random = new Random(7);
        for (int i = 0; i < 9_000; i++) {
            CallEntry entry = new CallEntry(
                    new User("u" + i % 3, "user" + i % 3),
                    List.of(),
                    "laptop",
                    null,
                    "warehouse",
                    "tool" + random.nextInt(40),
                    "{}",
                    new Login(null, null),
                    new CallFacts(null, List.of("PROD.SALES.T" + random.nextInt(500)), null, null, null));
            store().ledger().refuse(entry, REFUSED);
        }
        flush(store());
        RollUps other = new RollUps(open().database());
        RollUps own = new RollUps(store().database());
        race(i -> {
            (i % 2 == 0 ? own : other).catchUp(now.plusSeconds(600));
            return i;
        });
        assertThat(counted()).isEqualTo(Map.of(Outcome.POLICY, 9_000L));

        store().ledger().refuse(entry("tool7"), REFUSED);
        flush(store());
        for (CallHistory.Filter filter : List.of(
                new CallHistory.Filter(null, null, null, null, "tool7", null),
                new CallHistory.Filter(null, null, "user1", "warehouse", "tool7", Outcome.POLICY),
                new CallHistory.Filter(null, null, null, null, null, null, "sales.t42"))) {
            List<Long> scanned = calls(store(), filter).stream()
                    .map(LoggedCall::id)
                    .sorted(Comparator.reverseOrder())
                    .toList();
            assertThat(search(filter)).isNotEmpty().isEqualTo(scanned);
            assertThat(store().history().newestFirst(filter, scanned.get(2), 3))
                    .extracting(LoggedCall::id)
                    .isEqualTo(scanned.subList(3, 6));
        }
    }

    @Test
    void aCrowdTakesFewRowsAndEachOfItsUsersIsStillCountedAndFound() {
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < 2_000; i++) {
                store().ledger()
                        .refuse(
                                new CallEntry(
                                        new User("u" + i, "üser" + i),
                                        List.of("team" + i % 2),
                                        "laptop",
                                        null,
                                        "warehouse",
                                        "query",
                                        "{}",
                                        new Login(null, null),
                                        new CallFacts(null, List.of(), null, null, null)),
                                REFUSED);
            }
            catchUp();
        }
        assertThat(counted()).isEqualTo(Map.of(Outcome.POLICY, 4_000L));
        assertThat(callsOf(new Usage.Filter(null, null, "üser1234", "u1234", "team0")))
                .isEqualTo(2);
        assertThat(callsOf(new Usage.Filter(null, null, "üser1234", null, "team1")))
                .isZero();
        assertThat(callsOf(new Usage.Filter(Set.of("chat"), null, "üser1234", null, null)))
                .isZero();
        assertThat(callsOf(new Usage.Filter(null, "query", null, null, "team1")))
                .isEqualTo(2_000);
        assertThat(search(new CallHistory.Filter(null, null, "üser1234", null, null, null)))
                .hasSize(2);
        int rows = store().database()
                .run(handle -> handle.select(
                                "SELECT (SELECT count(*) FROM rollups) + (SELECT count(*) FROM call_terms)")
                        .mapTo(int.class)
                        .one());
        assertThat(rows).isLessThan(2_000);
    }

    @Test
    void aFewCallsDoNotRewriteWhatManyHaveAddedUpTo() {
        IntStream.range(0, 500).forEach(i -> store().ledger().refuse(entry("tool" + i), REFUSED));
        catchUp();
        byte[] bulk = firstPart();

        for (int i = 0; i < 5; i++) {
            store().ledger().refuse(entry("tool7"), REFUSED);
            catchUp();
        }

        assertThat(firstPart()).isEqualTo(bulk);
        assertThat(callsOf(new Usage.Filter(null, "tool7", null, null, null))).isEqualTo(6);
        assertThat(counted()).isEqualTo(Map.of(Outcome.POLICY, 505L));
    }

    @Test
    void sumsOutliveTheLogForThirteenMonths() {
        settle(admit(store(), "query"), new CallEnding(Outcome.OK, null, Duration.ofSeconds(1), null, List.of(), 0.25));
        catchUp();
        store().history().deleteBefore(now);
        RollUps job = new RollUps(store().database());
        Usage.Span span = Range.YEAR.whole(now);
        Usage usage = new SqlUsage(store().database());

        job.tidy(Grain.MONTH.plus(now, 12));
        assertThat(usage.byUser(span, new Usage.Filter(Set.of("warehouse"), "query", null, null, "finance")))
                .singleElement()
                .satisfies(user -> assertThat(user.sums().credits()).isEqualTo(0.25));

        job.tidy(Grain.MONTH.plus(now, 15));
        assertThat(usage.byUser(span, Usage.Filter.ALL)).isEmpty();
    }

    private void settle(long id, CallEnding ending) {
        store().ledger().settle(new Settlement(id, ending, true), List.of());
        flush(store());
    }

    private void catchUp() {
        flush(store());
        now = now.plus(Duration.ofMinutes(5));
        new RollUps(store().database()).catchUp(now);
    }

    private byte[] firstPart() {
        return store().database()
                .run(handle -> handle.select(
                                "SELECT series FROM rollups WHERE grain = 'MONTH' AND view_name = 'users' ORDER BY at, part LIMIT 1")
                        .mapTo(byte[].class)
                        .one());
    }

    private long callsOf(Usage.Filter filter) {
        Sums all = new Sums();
        new SqlUsage(store().database()).byTool(Range.DAY.whole(now), filter, row -> all.add(row.sums()));
        return all.calls();
    }

    private List<Long> search(CallHistory.Filter filter) {
        return store().history().newestFirst(filter, Long.MAX_VALUE, 1000).stream()
                .map(LoggedCall::id)
                .toList();
    }

    /** The same at every grain. */
    private Map<Outcome, Long> counted() {
        Set<Map<Outcome, Long>> byRange = new HashSet<>();
        for (Range range : Range.values()) {
            Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
            new SqlUsage(store().database())
                    .byTool(
                            range.inSteps(now.plusSeconds(600)),
                            Usage.Filter.ALL,
                            row -> counts.merge(row.outcome(), row.sums().calls(), Long::sum));
            byRange.add(counts);
        }
        assertThat(byRange).hasSize(1);
        return byRange.iterator().next();
    }
}
