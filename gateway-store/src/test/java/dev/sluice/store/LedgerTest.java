package dev.sluice.store;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.change.StaleException;
import dev.sluice.core.connector.Login;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.database.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LedgerTest extends StoreFixture {
    @Test
    void anAdmittedCallIsInTheLogBeforeItsCallerHears() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        long id = admit(store(), "run_sql");
        LoggedCall running = calls(open()).get(0);
        assertThat(running.at()).isBetween(before, Instant.now());
        assertThat(running)
                .isEqualTo(new LoggedCall(
                        id,
                        running.at(),
                        entry("run_sql"),
                        Decision.ALLOWED,
                        new CallEnding(Outcome.RUNNING, null, Duration.ZERO, null),
                        1));

        store().ledger().settle(new Settlement(id, OK, true), List.of());
        flush(store());
        assertThat(calls(store())).extracting(LoggedCall::ending).containsExactly(OK);
    }

    @Test
    void aRefusalCountsItsRepeats() {
        CallEntry bare = new CallEntry(ANA, List.of(), "laptop", null, "warehouse", "drop", "{}", Login.UNKNOWN);
        long id = store().ledger().refuse(bare, REFUSED);
        store().ledger().repeat(id);
        flush(store());
        store().ledger().repeat(id);
        store().ledger().repeat(id);
        flush(store());
        assertThat(calls(store()))
                .singleElement()
                .satisfies(call ->
                        assertThat(call).isEqualTo(new LoggedCall(id, call.at(), bare, Decision.REFUSED, REFUSED, 4)));
    }

    @Test
    void aStaleDecisionWritesNoRow() {
        long revision = store().revisions().known();
        open().definitions().save("warehouse", List.of(new StoredDefinition("t", "{}", null)));
        assertThatThrownBy(() -> Futures.await(store().ledger().admit(entry("t"), revision, List.of())))
                .isInstanceOf(StaleException.class);
        assertThat(calls(store())).isEmpty();
        assertThat(store().revisions().known()).isEqualTo(revision + 1);
    }

    @Test
    void callersAreAnsweredOnTheirLoop() {
        Ledger ledger = store().ledger();
        CompletableFuture<String> thread = completedFuture(entry("t"))
                .thenComposeAsync(
                        entry -> ledger.admit(entry, 0, List.of())
                                .thenApply(id -> Thread.currentThread().getName()),
                        loop);
        assertThat(thread.join()).isEqualTo("loop");
    }

    @Test
    void aRowThatTheStoreRejectsFailsAlone() {
        Ledger ledger = store().ledger();
        List<CompletableFuture<Long>> answers = CompletableFuture.supplyAsync(
                        () -> IntStream.range(0, 70)
                                .mapToObj(i -> ledger.admit(entry(i == 40 ? null : "t" + i), 0, List.of()))
                                .toList(),
                        loop)
                .join();
        assertThatThrownBy(() -> Futures.await(answers.get(40))).isInstanceOf(StoreException.class);
        answers.get(69).join();
        assertThat(calls(store()))
                .hasSize(69)
                .extracting(LoggedCall::id)
                .containsExactlyElementsOf(answers.stream()
                        .filter(answer -> !answer.isCompletedExceptionally())
                        .map(CompletableFuture::join)
                        .toList());
        assertThat(store().isHealthy()).isTrue();
    }

    @Test
    void anEndingWithTextThatCannotBeStoredStillEndsTheCall() {
        store().ledger()
                .settle(
                        new Settlement(
                                admit(store(), "t"), new CallEnding(Outcome.OK, null, Duration.ZERO, "a\0b"), true),
                        List.of());
        flush(store());
        assertThat(outcomes(store())).containsEntry("t", Outcome.OK);
    }

    @Test
    void closingWritesWhatIsQueuedAndEndsWhatIsOpen() {
        admit(store(), "open");
        store().ledger().settle(new Settlement(admit(store(), "settled"), OK, true), List.of());
        store().ledger().refuse(entry("refused"), REFUSED);
        store().close();
        assertThat(outcomes(open()))
                .isEqualTo(Map.of("open", Outcome.OUTCOME_UNKNOWN, "settled", Outcome.OK, "refused", Outcome.POLICY));
        assertThatThrownBy(() -> admit(store(), "late")).hasMessage("The store is closed");
        assertThat(store().isHealthy()).isFalse();
    }

    @Test
    void replicasNeverShareAnIdNorEndEachOthersCalls() {
        List<Store> replicas = List.of(store(), open());
        List<Long> ids =
                race(i -> IntStream.range(0, 25)
                                .mapToObj(n -> admit(replicas.get(i % 2), "t"))
                                .toList())
                        .stream()
                        .flatMap(List::stream)
                        .sorted()
                        .toList();
        Store third = open();
        flush(third);
        assertThat(calls(third))
                .allMatch(call -> call.ending().outcome() == Outcome.RUNNING)
                .extracting(LoggedCall::id)
                .doesNotHaveDuplicates()
                .isEqualTo(ids);
    }
}
