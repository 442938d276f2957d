package dev.sluice.server.wiring;

import dev.sluice.core.config.Units;
import dev.sluice.core.http.Outbound;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads that may block. Each kind of wait has a pool of its own, so that a slow token endpoint cannot starve token
 * lookups. Queues are bounded: past that, work is refused rather than delayed without end.
 */
final class Workers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    private static final int QUEUE = 10_000;
    private static final int LAST_CHORE_SECONDS = 3;

    final ExecutorService store = pool("store", 8);
    final ExecutorService outbound = pool("outbound", 64);
    final ExecutorService routes = pool("route", 32);
    final ExecutorService ops = pool("ops", 2);
    final ExecutorService heavy = pool("heavy", Runtime.getRuntime().availableProcessors());
    final ScheduledExecutorService chores = Executors.newSingleThreadScheduledExecutor(threads("chores"));

    /** Runs a chore now and then again. A failure is logged, and does not end the series. */
    void every(Duration interval, String what, Runnable chore) {
        var unused = chores.scheduleWithFixedDelay(
                () -> {
                    try {
                        chore.run();
                    } catch (RuntimeException e) {
                        LOG.warn(
                                "{} failed, and will be tried again in {}: {}",
                                what,
                                Units.format(interval),
                                e.toString());
                    }
                },
                0,
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** A refresh that is cut short may have spent a single-use token, so those under way get time to be stored. */
    @Override
    public void close() {
        Stream.of(store, routes, ops, heavy, chores).forEach(ExecutorService::shutdownNow);
        outbound.shutdown();
        try {
            var unused = outbound.awaitTermination(Outbound.TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            // A chore may have the store open on a connection of its own.
            unused = chores.awaitTermination(LAST_CHORE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static ExecutorService pool(String name, int size) {
        var pool = new ThreadPoolExecutor(
                size, size, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(QUEUE), threads(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static ThreadFactory threads(String name) {
        return new DefaultThreadFactory("sluice-" + name, true);
    }
}
