package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.database.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverloadTest extends StoreFixture {
    @Test
    void aLockedStoreRefusesCallsKeepsOutcomesAndRecovers() throws SQLException {
        Ledger ledger = store().ledger();
        long before = admit(store(), "before");
        try (Connection connection = place.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(backend == Backend.SQLITE ? "BEGIN IMMEDIATE" : "BEGIN; LOCK TABLE calls, endings");
            ledger.settle(new Settlement(before, OK, true), List.of());
            assertThatThrownBy(() -> admit(store(), "during")).isInstanceOf(StoreException.class);
            await().until(() -> !store().isHealthy());

            long refusal = ledger.refuse(entry("refused"), REFUSED);
            // The call that gave up may leave the queue at any moment, which frees one place.
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                IntStream.range(0, 50_000).forEach(i -> ledger.repeat(refusal));
                assertThatThrownBy(() -> admit(store(), "overflow")).hasMessageContaining("queue is full");
            });
            statement.execute("ROLLBACK");
        }
        await().until(store()::isHealthy);
        await().ignoreExceptions().until(() -> admit(store(), "after") > 0);
        Map<String, Outcome> outcomes = new HashMap<>(outcomes(store()));
        outcomes.remove("during", Outcome.UNAVAILABLE);
        outcomes.remove("overflow", Outcome.UNAVAILABLE);
        assertThat(outcomes)
                .isEqualTo(Map.of("before", Outcome.OK, "refused", Outcome.POLICY, "after", Outcome.RUNNING));
    }

    @Test
    void aBusyWriterLetsOthersWrite() {
        Store command = open();
        AtomicBoolean stop = new AtomicBoolean();
        List<CompletableFuture<Void>> load =
                IntStream.range(0, 256).mapToObj(i -> callUntil(stop)).toList();
        try {
            IntStream.range(0, 20).forEach(i -> command.users().named(i + "@example.com"));
        } finally {
            stop.set(true);
        }
        load.forEach(CompletableFuture::join);
        assertThat(store().users().findByName("19@example.com")).isPresent();
    }

    private CompletableFuture<Void> callUntil(AtomicBoolean stop) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        call(store().ledger(), stop, done);
        return done;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it ends in done
    private void call(Ledger ledger, AtomicBoolean stop, CompletableFuture<Void> done) {
        ledger.admit(entry("load"), 0, List.of())
                .whenCompleteAsync(
                        (id, failure) -> {
                            if (failure != null) {
                                done.completeExceptionally(failure);
                            } else if (stop.get()) {
                                done.complete(null);
                            } else {
                                ledger.settle(new Settlement(id, OK, true), List.of());
                                call(ledger, stop, done);
                            }
                        },
                        loop);
    }
}
