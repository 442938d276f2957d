package dev.sluice.store.log;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The writer's queue. A sleeping writer is woken by a task on the caller's event loop, once a turn of that loop has
 * brought nothing new, or after a few turns that did. So a burst makes one batch, with no delay and even on one core.
 */
final class Inbox {
    static final int CAPACITY = 20_000;

    private static final int MOST_TURNS = 4;

    private List<Job> queued = new ArrayList<>();
    private List<Job> taken = List.of();
    private List<Job> kept = List.of();
    private @Nullable Executor wakingLoop;
    private boolean asleep;
    private boolean pollDue;
    private boolean closed;

    /** False if full or closed. Settles always fit: there is one at most for each call that was admitted. */
    boolean offer(Job job, Executor loop) {
        synchronized (this) {
            if (closed || (held() >= CAPACITY && !(job instanceof Job.Settle))) {
                return false;
            }
            queued.add(job);
            if (!asleep || loop.equals(wakingLoop)) {
                return true;
            }
            wakingLoop = loop;
        }
        Loops.run(loop, () -> wakeOnceStill(loop, 0, MOST_TURNS));
        return true;
    }

    /** Waits for a job, a poll or the end. The list is not to be changed. */
    synchronized List<Job> take() throws InterruptedException {
        while (queued.isEmpty() && !pollDue && !closed) {
            asleep = true;
            wakingLoop = null;
            wait();
        }
        asleep = false;
        if (!kept.isEmpty()) {
            queued.addAll(0, kept);
            kept = List.of();
        }
        taken = queued;
        queued = new ArrayList<>();
        return taken;
    }

    /** Holds writes that the store did not take until there is another reason to try. */
    synchronized void keep(List<Job> jobs) {
        taken = List.of();
        kept = jobs;
    }

    synchronized void requestPoll() {
        pollDue = true;
        notifyAll();
    }

    synchronized boolean takePoll() {
        boolean due = pollDue;
        pollDue = false;
        return due;
    }

    /** Those who have waited longer than that, whether in the queue or for a batch that is stuck. */
    synchronized List<Job.Waiter> overdue(Duration patience) {
        long now = System.nanoTime();
        queued.removeIf(job -> job instanceof Job.Waiter waiter && waiter.answer.isDone());
        return Stream.concat(taken.stream(), queued.stream())
                .filter(Job.Waiter.class::isInstance)
                .map(Job.Waiter.class::cast)
                .filter(waiter -> now - waiter.since >= patience.toNanos() && !waiter.answer.isDone())
                .toList();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** The batch being written counts: in an outage it comes back, and the queue would grow with every try. */
    private int held() {
        return queued.size() + taken.size() + kept.size();
    }

    private synchronized void wakeOnceStill(Executor loop, int queuedBefore, int turnsLeft) {
        int size = queued.size();
        if (size > queuedBefore && turnsLeft > 0) {
            Loops.runNextTurn(loop, () -> wakeOnceStill(loop, size, turnsLeft - 1));
        } else {
            notifyAll();
        }
    }
}
