package dev.sluice.auth.idp;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps rechecking users in the background. A backlog gains one more worker at each look, up to a few. */
public final class Rechecks {
    private static final Logger LOG = LoggerFactory.getLogger(Rechecks.class);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Semaphore workers = new Semaphore(4);
    private final ProviderUsers users;
    private final Supplier<Duration> interval;
    private final ScheduledExecutorService chores;
    private final Executor outboundWork;

    public Rechecks(
            ProviderUsers users, Supplier<Duration> interval, ScheduledExecutorService chores, Executor outboundWork) {
        this.users = users;
        this.interval = interval;
        this.chores = chores;
        this.outboundWork = outboundWork;
    }

    /** Goes on until the scheduler is shut down. */
    public void start() {
        Duration wait = Collections.min(List.of(interval.get(), LONGEST_WAIT));
        var unused = chores.schedule(this::look, wait.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void look() {
        start();
        outboundWork.execute(this::drain);
    }

    private void drain() {
        if (!workers.tryAcquire()) {
            return;
        }
        try {
            boolean more = true;
            while (more && !chores.isShutdown()) {
                more = users.recheckOne(interval.get());
            }
        } catch (RuntimeException e) {
            LOG.warn("Users could not be rechecked: {}", e.toString());
        } finally {
            workers.release();
        }
    }
}
