package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.change.StaleException;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangesTest extends StoreFixture {
    private static final Change WAREHOUSE = new Change(Change.Kind.DEFINITIONS, "warehouse");

    @Test
    void theFirstRecordedDefinitionStaysUntilTheReviewedOneIsAccepted() {
        DefinitionStore definitions = store().definitions();
        assertThat(changesBy(() -> save(store(), "1", null))).containsExactly(WAREHOUSE);
        assertThat(changesBy(() -> save(store(), "1", "1"))).containsExactly(WAREHOUSE);
        assertThat(changesBy(() -> save(store(), "2", "2"))).containsExactly(WAREHOUSE);
        assertThat(changesBy(() -> save(store(), "2", null))).isEmpty();
        assertThat(definitions.accept("warehouse", "t", "1")).isFalse();
        assertThat(definitions.definitions("warehouse")).containsExactly(new StoredDefinition("t", "2", "1"));

        assertThat(changesBy(() ->
                        assertThat(definitions.accept("warehouse", "t", "2")).isTrue()))
                .containsExactly(WAREHOUSE);
        assertThat(definitions.definitions("warehouse")).containsExactly(new StoredDefinition("t", "2", "2"));
        assertThat(definitions.definitions("other")).isEmpty();
    }

    @Test
    void listenersHearOfAnotherProcesssChangeBeforeTheRevisionMoves() {
        Revisions revisions = store().revisions();
        List<Long> knownWhenHeard = new CopyOnWriteArrayList<>();
        revisions.onChange(change -> {
            throw new IllegalStateException("a faulty listener");
        });
        revisions.onChange(change -> knownWhenHeard.add(revisions.known()));
        revisions.confirm(0).join();

        save(open(), "1", null);
        assertThatThrownBy(() -> Futures.await(revisions.confirm(0))).isInstanceOf(StaleException.class);
        assertThat(knownWhenHeard).containsExactly(0L);
        assertThat(revisions.known()).isEqualTo(1);
    }

    @Test
    void anIdleProcessCatchesUpByItself() {
        Revisions revisions = store().revisions();
        save(open(), "1", null);
        await().until(() -> revisions.known() == 1);
    }

    @Test
    void changesThatRaceAreAllHeard() {
        List<Store> replicas = List.of(store(), open());
        assertThat(changesBy(() -> race(i -> {
                    save(replicas.get(i % 2), "v" + i, null);
                    flush(store());
                    return i;
                })))
                .isEqualTo(Collections.nCopies(8, WAREHOUSE));
    }

    @Test
    void aProcessThatMissedPrunedChangesForgetsEverything() {
        try (Database database = Database.open(place.location(), () -> KEY)) {
            assertThat(changesBy(() -> Transaction.run(database, transaction -> {
                        IntStream.range(0, 1001).forEach(i -> transaction.publish(Change.Kind.USER, "u" + i));
                        return true;
                    })))
                    .containsExactly(Change.EVERYTHING);
        }
    }

    @Test
    void aTransactionThatFailsPublishesNothing() {
        try (Database database = Database.open(place.location(), () -> KEY)) {
            assertThat(changesBy(() -> assertThatThrownBy(() -> Transaction.run(database, transaction -> {
                                transaction.publish(Change.Kind.USER, "u");
                                return transaction.handle().execute("INSERT INTO users (id) VALUES ('nameless')");
                            }))
                            .isInstanceOf(StoreException.class)))
                    .isEmpty();
        }
    }

    private static void save(Store store, String latest, String recorded) {
        store.definitions().save("warehouse", List.of(new StoredDefinition("t", latest, recorded)));
    }
}
