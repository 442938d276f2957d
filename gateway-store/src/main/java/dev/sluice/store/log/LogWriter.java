package dev.sluice.store.log;

import dev.sluice.store.change.ChangeFeed;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that commits whatever is queued, answers those who wait, and polls the store. */
final class LogWriter implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(LogWriter.class);
    private static final int POLLS_PER_SWEEP = 600;

    private final Inbox inbox;
    private final Node node;
    private final ChangeFeed feed;
    private final Health health;
    private final Batches batches;
    private long polls;

    LogWriter(Dialect dialect, Inbox inbox, Node node, ChangeFeed feed, Health health) {
        this.inbox = inbox;
        this.node = node;
        this.feed = feed;
        this.health = health;
        this.batches = new Batches(dialect, node, feed, health);
    }

    @Override
    public void run() {
        try {
            while (!inbox.isClosed()) {
                inbox.keep(write(inbox.take()));
                if (inbox.takePoll()) {
                    poll();
                }
            }
            List<Job> lost = write(inbox.take());
            if (!lost.isEmpty()) {
                LOG.error("Stopping with {} updates of the call log unwritten", lost.size());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            inbox.close();
            node.leave();
        }
    }

    private List<Job> write(List<Job> jobs) {
        if (jobs.isEmpty()) {
            return jobs;
        }
        List<Job> unwritten = batches.commit(jobs);
        Map<Executor, List<Job.Waiter>> waitersByLoop = new HashMap<>();
        for (Job job : jobs) {
            if (job instanceof Job.Waiter waiter) {
                waitersByLoop
                        .computeIfAbsent(waiter.loop, any -> new ArrayList<>())
                        .add(waiter);
            }
        }
        waitersByLoop.forEach((loop, waiters) -> Loops.run(loop, () -> waiters.forEach(this::answer)));
        return unwritten;
    }

    /** Runs on the waiter's loop. One who has given up by now will not send the call that was logged. */
    private void answer(Job.Waiter waiter) {
        if (waiter.failure != null) {
            waiter.answer.completeExceptionally(waiter.failure);
        } else if (!waiter.answer.complete(waiter.id) && waiter.id != 0) {
            inbox.offer(waiter.notSent(true), waiter.loop);
        }
    }

    private void poll() {
        try {
            feed.catchUp(node.session());
            node.poll();
            if (++polls % POLLS_PER_SWEEP == 0) {
                SqlTallies.deleteExpired(node.session().handle());
            }
            health.polled();
        } catch (SQLException | IOException | RuntimeException e) {
            node.recover();
            health.failed(new StoreException("The store does not answer", e));
        }
    }
}
