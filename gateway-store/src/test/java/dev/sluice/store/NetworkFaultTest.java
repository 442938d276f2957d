package dev.sluice.store;

import static dev.sluice.store.StoreFixture.admit;
import static dev.sluice.store.StoreFixture.outcomes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkFaultTest {
    private Relay relay;
    private Store store;
    private Store neighbour;

    @BeforeEach
    void connect(@TempDir Path directory) throws IOException, SQLException {
        Backend.Place place = Backend.POSTGRES.create(directory);
        relay = new Relay(place.address());
        neighbour = Store.open(place.location(), () -> StoreFixture.KEY, () -> Runnable::run);
        store = Store.open(relay.location(), () -> StoreFixture.KEY, () -> Runnable::run);
        StoreFixture.flush(store);
    }

    @AfterEach
    void close() throws IOException {
        store.close();
        neighbour.close();
        relay.close();
    }

    @Test
    void callsTakenForDeadDuringAnOutageGetTheirTrueOutcomeBack() throws IOException {
        long settled = admit(store, "settled");
        admit(store, "running");
        relay.goDown();
        assertThatThrownBy(() -> admit(store, "refused")).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> StoreFixture.flush(store)).isInstanceOf(StoreException.class);
        assertThat(store.isHealthy()).isFalse();
        store.ledger().settle(new Settlement(settled, StoreFixture.OK, true), List.of());
        await().until(() -> outcomes(neighbour).get("running") == Outcome.OUTCOME_UNKNOWN);

        relay.comeBack();
        await().until(store::isHealthy);
        await().untilAsserted(() ->
                assertThat(outcomes(neighbour)).isEqualTo(Map.of("settled", Outcome.OK, "running", Outcome.RUNNING)));
        assertThat(admit(store, "later")).isGreaterThan(settled);
    }

    @Test
    void aCallWhoseCommitWentUnansweredIsEndedAsNotSent() {
        relay.cutAtCommit();
        assertThatThrownBy(() -> admit(store, "ambiguous")).isInstanceOf(StoreException.class);
        await().untilAsserted(() -> assertThat(outcomes(neighbour)).containsEntry("ambiguous", Outcome.UNAVAILABLE));
    }

    @Test
    void aSilentNetworkLeavesNobodyWaiting() throws IOException {
        relay.goSilent();
        assertThatThrownBy(() -> StoreFixture.flush(store)).hasMessageContaining("did not answer within");
        relay.goDown();
    }
}
