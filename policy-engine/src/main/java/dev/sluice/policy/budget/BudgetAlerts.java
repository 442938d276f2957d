package dev.sluice.policy.budget;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.async.Futures;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.notice.Notice;
import dev.sluice.core.notice.Outbox;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a budget's channels at 80% and at 100%, once each for a subject and period. A top-up starts over. */
public final class BudgetAlerts {
    private static final Logger LOG = LoggerFactory.getLogger(BudgetAlerts.class);

    /** The outbox posts a topic once anyway; this only spares it the asking. */
    private final Map<String, Boolean> posted =
            Caffeine.newBuilder().maximumSize(10_000).<String, Boolean>build().asMap();

    private final Outbox outbox;
    private final Supplier<PublicUrl> publicUrl;
    private final Executor storeWork;

    public BudgetAlerts(Outbox outbox, Supplier<PublicUrl> publicUrl, Executor storeWork) {
        this.outbox = outbox;
        this.publicUrl = publicUrl;
        this.storeWork = storeWork;
    }

    void onSpent(Balance balance) {
        if (balance.isRunningLow()) {
            post(balance, 80, "has reached 80%");
        }
        if (balance.left() == 0) {
            onExhausted(balance);
        }
    }

    void onExhausted(Balance balance) {
        post(balance, 100, "has run out (100%), and calls are refused");
    }

    /** Called on the store's writing thread, which must not wait. */
    private void post(Balance balance, int percent, String news) {
        String topic = balance.key() + ":" + balance.allowed() + ":" + percent;
        if (balance.budget().channels().isEmpty() || posted.putIfAbsent(topic, true) != null) {
            return;
        }
        var unused = Futures.attempt(() -> CompletableFuture.runAsync(
                        () -> outbox.post(
                                notice(balance, topic, news), balance.budget().channels()),
                        storeWork))
                .exceptionally(failure -> {
                    posted.remove(topic);
                    LOG.warn(
                            "A notice about budget '{}' was not queued; the next call tries again: {}",
                            balance.budget().name(),
                            failure.toString());
                    return null;
                });
    }

    private Notice notice(Balance balance, String topic, String news) {
        Measure measure = balance.budget().measure();
        return new Notice(
                Notice.Kind.BUDGET,
                topic,
                "Budget '%s' for %s %s"
                        .formatted(balance.budget().name(), balance.subject().label(), news),
                List.of(
                        new Notice.Fact("Used", measure.describe(balance.used())),
                        new Notice.Fact("Left", measure.describe(balance.left())),
                        new Notice.Fact("Resets", balance.period().describeEnd())),
                "",
                publicUrl.get().resolve("/"));
    }
}
