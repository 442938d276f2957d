package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.notice.DeliveryStore;
import dev.sluice.core.notice.DeliveryStore.Added;
import dev.sluice.core.notice.DeliveryStore.Delivery;
import dev.sluice.core.notice.DeliveryStore.Lease;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.notice.SqlDeliveryStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeliveriesTest extends StoreFixture {
    private static final Duration LONG = Duration.ofMinutes(5);

    private final AtomicInteger commits = new AtomicInteger();
    private DeliveryStore deliveries;

    @BeforeEach
    void openDeliveries() {
        deliveries = new SqlDeliveryStore(store().database());
    }

    @Test
    void ofTwoInstancesRacingForADeliveryOneGetsIt() {
        List<DeliveryStore> instances = List.of(deliveries, new SqlDeliveryStore(open().database()));
        for (int round = 0; round < 5; round++) {
            Delivery delivery = new Delivery("d" + round, "chat", "t" + round, new byte[] {7});
            assertThat(race(i -> instances.get(i % 2).add(delivery, 100, () -> {})))
                    .containsOnlyOnce(Added.QUEUED);
            assertThat(race(i -> instances.get(i % 2).claim("chat", LONG)).stream()
                            .flatMap(Optional::stream))
                    .singleElement()
                    .extracting(Lease::delivery)
                    .usingRecursiveComparison()
                    .isEqualTo(delivery);
        }
    }

    @Test
    void aDeliveryCommitsOrRollsBackWithItsCause() {
        assertThatThrownBy(() -> Transaction.run(store().database(), transaction -> {
                    add("lost", "chat", "t");
                    throw new IllegalStateException("rolled back");
                }))
                .hasMessage("rolled back");
        assertThat(deliveries.waits()).isEmpty();

        int beforeCommit = Transaction.run(store().database(), transaction -> {
            add("kept", "chat", "t");
            return commits.get();
        });
        assertThat(beforeCommit).isZero();
        assertThat(commits).hasValue(1);
        assertThat(claim("chat").delivery().id()).isEqualTo("kept");
    }

    @Test
    void aLapsedLeasePassesOnAndItsFirstHolderLosesItsSay() {
        add("d", "chat", "t");
        Lease lapsed = deliveries.claim("chat", Duration.ZERO).orElseThrow();
        assertThat(claim("chat").attempt()).isEqualTo(2);

        deliveries.retry(lapsed, Duration.ZERO);
        deliveries.finish(lapsed);
        assertThat(deliveries.claim("chat", LONG)).isEmpty();
        assertThat(deliveries.status("chat").pending()).isEqualTo(1);
    }

    @Test
    void aDeliveryWaitsForEarlierOnesOnItsTopicAlone() {
        add("open", "pager", "t1");
        add("close", "pager", "t1");
        add("other", "pager", "t2");
        Lease open = claim("pager");
        deliveries.retry(open, LONG);

        assertThat(claim("pager").delivery().id()).isEqualTo("other");
        assertThat(deliveries.claim("pager", LONG)).isEmpty();
        assertThat(deliveries.waits().get("pager")).isPositive();
        deliveries.finish(open);
        assertThat(claim("pager").delivery().id()).isEqualTo("close");
    }

    @Test
    void aChannelThatAskedForQuietGetsItForLaterPostsToo() {
        deliveries.attempted("chat", "HTTP 429", LONG);
        assertThat(deliveries.status("chat").lastError()).isEqualTo("HTTP 429");
        deliveries.attempted("chat", null, Duration.ZERO);
        add("a", "chat", "t");
        add("b", "pager", "t");

        assertThat(deliveries.status("chat").lastError()).isNull();
        assertThat(deliveries.claim("chat", LONG)).isEmpty();
        assertThat(deliveries.waits().get("chat")).isPositive();
        assertThat(deliveries.claim("pager", LONG)).isPresent();
    }

    @Test
    void aFullChannelTakesNoMoreAndOnlyWhatHasEndedIsForgotten() {
        List.of("a", "b", "c").forEach(id -> add(id, "chat", id));
        assertThat(add("d", "chat", "d")).isEqualTo(Added.CHANNEL_FULL);
        assertThat(add("e", "pager", "e")).isEqualTo(Added.QUEUED);

        deliveries.finish(claim("chat"));
        deliveries.forget(LONG);
        assertThat(add("a", "chat", "a")).isEqualTo(Added.ALREADY_POSTED);
        deliveries.forget(Duration.ZERO);
        assertThat(deliveries.status("chat").pending()).isEqualTo(2);
        assertThat(add("a", "chat", "a")).isEqualTo(Added.QUEUED);
    }

    private Added add(String id, String channel, String topic) {
        return deliveries.add(new Delivery(id, channel, topic, new byte[1]), 3, commits::incrementAndGet);
    }

    private Lease claim(String channel) {
        return deliveries.claim(channel, LONG).orElseThrow();
    }
}
