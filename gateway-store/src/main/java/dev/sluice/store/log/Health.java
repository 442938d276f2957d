package dev.sluice.store.log;

import dev.sluice.store.database.StoreException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether the store works. An outage is logged once, and so is its end. */
final class Health {
    private static final Logger LOG = LoggerFactory.getLogger(Health.class);
    private static final Duration RECENT = Duration.ofSeconds(5);

    private volatile long polledAt = System.nanoTime();
    private volatile boolean down;

    boolean isGood() {
        return !down && System.nanoTime() - polledAt < RECENT.toNanos();
    }

    void polled() {
        if (down) {
            LOG.info("The store works again");
        }
        polledAt = System.nanoTime();
        down = false;
    }

    void failed(StoreException failure) {
        if (!down) {
            LOG.error("Calls are refused until the store is back. {}", failure.getMessage());
        }
        down = true;
    }
}
