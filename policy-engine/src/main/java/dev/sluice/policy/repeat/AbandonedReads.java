package dev.sluice.policy.repeat;

import dev.sluice.core.call.Running;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Execution;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Reads whose clients have left, until a retry adopts them or their grace ends. */
final class AbandonedReads {
    private static final long MAX_KEPT_BYTES = 32 << 20;

    private final Map<RepeatKey, Flight> byKey = new ConcurrentHashMap<>();
    private final AtomicLong keptBytes = new AtomicLong();

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    void guard(ToolCall call, Running running, Duration grace) {
        running.execution().entrustTo(() -> new Flight(new RepeatKey(call), running, grace).onLeft());
    }

    void offer(RepeatKey key, ToolCall retry) {
        Flight flight = byKey.get(key);
        if (flight != null && flight.holdForAdoption()) {
            retry.note("It took over the same call, which its client had left.");
            retry.course().answerFrom(flight.running.id(), flight::adopt);
        }
    }

    /** Waits while nobody is attached. Each change of that starts a new turn, which outdates the timer of the last. */
    private final class Flight {
        private final RepeatKey key;
        private final Running running;
        private final Duration grace;
        private int attached = 1;
        private long turn;
        private long kept;
        private boolean over;

        Flight(RepeatKey key, Running running, Duration grace) {
            this.key = key;
            this.running = running;
            this.grace = grace;
        }

        void onLeft() {
            synchronized (this) {
                if (--attached > 0 || over) {
                    return;
                }
                byKey.put(key, this);
                startGrace();
            }
            var unused = running.result().whenComplete((result, failure) -> {
                if (failure != null || !keep(result)) {
                    expire(-1);
                }
            });
        }

        /** The retry has still to be admitted, and the grace must not end under it. */
        synchronized boolean holdForAdoption() {
            if (!over && attached == 0) {
                startGrace();
            }
            return !over;
        }

        CompletableFuture<RawJson> adopt(Execution execution) {
            synchronized (this) {
                attached++;
                turn++;
                release();
            }
            execution.entrustTo(this::onLeft);
            return running.result();
        }

        private void startGrace() {
            long thisTurn = ++turn;
            CompletableFuture.delayedExecutor(grace.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> expire(thisTurn));
        }

        private synchronized boolean keep(RawJson result) {
            if (attached > 0 || over || kept > 0) {
                return true;
            }
            kept = result.length();
            return keptBytes.addAndGet(kept) <= MAX_KEPT_BYTES;
        }

        /** A negative turn stands for any. */
        private void expire(long ofTurn) {
            synchronized (this) {
                if (ofTurn >= 0 && ofTurn != turn) {
                    return;
                }
                over = true;
                release();
            }
            if (!running.result().isDone()) {
                running.execution().abort();
            }
        }

        private void release() {
            byKey.remove(key, this);
            keptBytes.addAndGet(-kept);
            kept = 0;
        }
    }
}
