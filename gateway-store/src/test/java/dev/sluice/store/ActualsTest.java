package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.log.Actuals;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.store.actual.SqlActuals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ActualsTest extends StoreFixture {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
    private static final Instant EVENING = NOON.plus(Duration.ofHours(6));

    @Test
    void oneReplicaGetsEachTurnAndLearnsWhereTheLastOneStopped() {
        Actuals actuals = new SqlActuals(store().database());

        assertThat(race(i -> actuals.takeTurn("warehouse", NOON, EVENING)))
                .filteredOn(Optional::isPresent)
                .containsExactly(Optional.of(Instant.EPOCH));
        actuals.settledBefore("warehouse", NOON);

        assertThat(actuals.takeTurn("warehouse", EVENING.minusMillis(1), EVENING))
                .isEmpty();
        assertThat(actuals.takeTurn("warehouse", EVENING, EVENING.plusSeconds(1)))
                .contains(NOON);
        assertThat(actuals.takeTurn("other", NOON, EVENING)).contains(Instant.EPOCH);
    }

    @Test
    void costsArriveInPartsAddUpAndAreForgotten() {
        Actuals actuals = new SqlActuals(store().database());
        admit(store(), "run_sql");
        admit(store(), "run_sql");
        LoggedCall first = calls(store()).get(0);
        LoggedCall second = calls(store()).get(1);
        Instant end = second.at().plusMillis(1);
        Actuals.Cost bytes = new Actuals.Cost(5_000_000_000_000L, null);
        Actuals.Cost both = new Actuals.Cost(7L, new BigDecimal("12.000000025"));

        actuals.record(Map.of());
        actuals.record(Map.of(first, bytes, second, new Actuals.Cost(null, null)));
        actuals.record(Map.of(second, both));

        assertThat(calls(store())).extracting(LoggedCall::actual).containsExactly(bytes, both);
        assertThat(actuals.totals(first.at(), end))
                .containsExactly(new Actuals.Total(
                        "warehouse",
                        "run_sql",
                        ANA,
                        List.of("analysts", "finance"),
                        2,
                        5_000_000_000_007L,
                        both.credits()));
        assertThat(actuals.totals(Instant.EPOCH, first.at())).isEmpty();
        assertThat(actuals.deleteBefore(end)).isEqualTo(2);
        assertThat(actuals.totals(first.at(), end)).isEmpty();
    }
}
