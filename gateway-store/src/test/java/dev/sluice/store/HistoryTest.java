package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallHistory.Filter;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.store.database.Database;
import dev.sluice.store.log.SqlLedger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest extends StoreFixture {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    @Test
    void eachFilterNarrowsTheCalls() {
        logAt(NOON, "first", 1);
        logAt(NOON.plusMillis(1), "second", 1);
        admit(store(), "third");
        assertThat(tools(new Filter(NOON.plusMillis(1), null, null, null, null, null)))
                .containsExactly("second", "third");
        assertThat(tools(new Filter(null, NOON.plusMillis(1), null, null, null, null)))
                .containsExactly("first");
        assertThat(tools(new Filter(null, NOON.plusNanos(1), null, null, null, null)))
                .containsExactly("first");
        assertThat(tools(new Filter(Instant.MIN, Instant.MAX, ANA.name(), "warehouse", null, null)))
                .hasSize(3);
        assertThat(tools(new Filter(null, null, "ben@example.com", null, null, null)))
                .isEmpty();
        assertThat(tools(new Filter(null, null, null, "chat", null, null))).isEmpty();
        assertThat(tools(new Filter(null, null, null, null, "second", Outcome.POLICY)))
                .containsExactly("second");
        assertThat(tools(new Filter(null, null, null, null, null, Outcome.RUNNING)))
                .containsExactly("third");
    }

    @Test
    void readingAndRetentionCrossPages() {
        logAt(NOON, "old", 2500);
        logAt(NOON.plusSeconds(1), "new", 3);
        assertThat(calls(store()))
                .hasSize(2503)
                .extracting(LoggedCall::id)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(tools(new Filter(null, null, null, null, "new", null))).hasSize(3);
        assertThat(store().history().deleteBefore(NOON.plusSeconds(1))).isEqualTo(2500);
        assertThat(tools(Filter.ALL)).containsExactly("new", "new", "new");
    }

    @Test
    void idsRiseAcrossARestartThoughTheClockStepsBack() {
        logAt(NOON, "first", 1);
        logAt(NOON.minusSeconds(3600), "second", 1);
        logAt(NOON, "third", 1);
        assertThat(tools(Filter.ALL)).containsExactly("first", "second", "third");
    }

    @Test
    void longArgumentsComeBackWhole() {
        CallEntry entry = entry("t", "\"" + "é".repeat(1_500_000) + "\"");
        store().ledger().admit(entry, 0, List.of()).join();
        assertThat(calls(store())).extracting(LoggedCall::entry).containsExactly(entry);
    }

    @Test
    void aReaderHoldsUpNoWriterAndStopsAtTheCallsItBeganWith() {
        admit(store(), "first");
        store().history().forEach(Filter.ALL, call -> admit(store(), "meanwhile"));
        assertThat(tools(Filter.ALL)).containsExactly("first", "meanwhile");
    }

    private void logAt(Instant time, String tool, int count) {
        try (Database database = Database.open(place.location(), () -> KEY);
                SqlLedger ledger = new SqlLedger(database, () -> loop, InstantSource.fixed(time))) {
            IntStream.range(0, count).forEach(i -> ledger.refuse(entry(tool), REFUSED));
        }
    }

    private List<String> tools(Filter filter) {
        return calls(store(), filter).stream().map(call -> call.entry().tool()).toList();
    }
}
