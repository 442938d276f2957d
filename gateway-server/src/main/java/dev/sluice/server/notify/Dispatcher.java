package dev.sluice.server.notify;

import dev.sluice.core.notice.DeliveryStore;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sleeps until a delivery is due. Each channel with work gets one thread, so a slow channel holds up only itself. This
 * process's own posts wake it; what another process posted or left behind is found by a poll, which is one indexed read.
 */
final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration POLL = Duration.ofSeconds(5);
    private static final Duration LEASE = Duration.ofMinutes(1);
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final DeliveryStore store;
    private final Courier courier;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("sluice-notify", true));
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private final Semaphore alarm = new Semaphore(0);

    Dispatcher(DeliveryStore store, Courier courier) {
        this.store = store;
        this.courier = courier;
    }

    void start() {
        threads.execute(this::watch);
    }

    void wake() {
        alarm.release();
    }

    private void watch() {
        try {
            while (!threads.isShutdown()) {
                var unused = alarm.tryAcquire(dispatch(), TimeUnit.MILLISECONDS);
                alarm.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns how many milliseconds to sleep. */
    private long dispatch() {
        long sleep = POLL.toMillis();
        try {
            for (Map.Entry<String, Duration> waiting : store.waits().entrySet()) {
                long wait = waiting.getValue().toMillis();
                if (wait > 0) {
                    sleep = Math.min(sleep, wait);
                } else if (busy.add(waiting.getKey())) {
                    threads.execute(() -> deliverNext(waiting.getKey()));
                }
            }
        } catch (RuntimeException e) {
            report(e);
        }
        return sleep;
    }

    private void deliverNext(String channel) {
        try {
            store.claim(channel, LEASE).ifPresent(courier::deliver);
        } catch (RuntimeException e) {
            // Left to the next poll, so that a failing store is not asked again at once.
            report(e);
            return;
        } finally {
            busy.remove(channel);
        }
        wake();
    }

    private void report(RuntimeException failure) {
        if (!threads.isShutdown()) {
            LOG.warn("Notifications are waiting for the store: {}", failure.toString());
        }
    }

    /** An attempt that outlasts the grace is abandoned, and made again when its lease is over. */
    @Override
    public void close() {
        threads.shutdown();
        wake();
        try {
            var unused = threads.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.shutdownNow();
    }
}
