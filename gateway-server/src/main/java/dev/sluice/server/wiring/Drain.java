package dev.sluice.server.wiring;

import dev.sluice.core.config.Units;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.server.config.Shutdown;
import dev.sluice.server.http.Listener;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The orderly part of stopping: turn unready, stop accepting, and wait for what is under way. */
final class Drain {
    private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
    private static final Duration POLL = Duration.ofMillis(20);

    /** A warehouse goes on billing for a query until it is told to stop. */
    private static final Duration CANCELLING = Duration.ofSeconds(3);

    private volatile @Nullable Listener listener;
    private volatile boolean begun;

    void covers(Listener main) {
        listener = main;
    }

    /** The probes' own listener opens before the main one and closes after it, so it must ask. */
    Route readyOnlyWhileAccepting(Route probe) {
        return probe.path().equals("/readyz") ? Route.get(probe.path(), request -> readiness(probe, request)) : probe;
    }

    /** Open calls are counted apart from connections, because a call outlives a client that leaves. */
    void run(Shutdown shutdown, Calls calls) {
        begun = true;
        Listener main = listener;
        if (main == null) {
            return;
        }
        LOG.info(
                "Shutting down. Calls have {} to finish",
                Units.format(shutdown.delay().plus(shutdown.deadline())));
        main.retire();
        waitUpTo(shutdown.delay(), () -> false);
        main.drain();
        waitUpTo(shutdown.deadline(), () -> main.isDrained() && calls.open() == 0);
        if (calls.open() > 0) {
            LOG.warn("Calls that outlasted shutdown.deadline end as outcome_unknown: {}", calls.open());
            calls.path.stopAll("Sluice had to shut down before the call ended.");
        }
        waitUpTo(CANCELLING, calls::areOver);
    }

    private Response readiness(Route probe, Request request) {
        if (begun) {
            return Response.text(503, "Sluice is shutting down.");
        }
        return listener == null
                ? Response.text(503, "Sluice is starting.")
                : probe.handler().apply(request);
    }

    private static void waitUpTo(Duration limit, BooleanSupplier done) {
        long start = System.nanoTime();
        while (!done.getAsBoolean() && System.nanoTime() - start < limit.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
