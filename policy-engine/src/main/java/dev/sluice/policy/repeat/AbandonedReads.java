package dev.sluice.policy.repeat;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.call.Parent;
import dev.sluice.core.call.Running;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Execution;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads whose clients have left, until a retry adopts them or their grace ends. */
final class AbandonedReads {
    private static final long MAX_KEPT_BYTES = 32 << 20;

    private final Map<RepeatKey, Flight> byKey = new ConcurrentHashMap<>();
    private final AtomicLong keptBytes = new AtomicLong();

    /** The flights that repeated questions are to lead to. A question's course keeps its flight from being collected. */
    private final Cache<ToolCall, Flight> byRepeatedQuestion = Caffeine.newBuilder()
            .weakKeys()
            .weakValues()
            .executor(Runnable::run)
            .build();

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    void guard(ToolCall call, Running running, Duration grace) {
        running.execution().entrustTo(() -> new Flight(RepeatKey.allOf(call), call.parent(), running, grace).onLeft());
    }

    void offer(RepeatKey key, ToolCall retry) {
        Flight flight = byKey.get(key);
        if (flight == null || !flight.holdForAdoption()) {
            return;
        }
        Parent question = flight.question;
        if (retry.sql() == null && question != null) {
            retry.note("It reused the statement that its client had left running, and did not ask again.");
            retry.course().answerFrom(question.id(), flight::repeatAnswer);
            byRepeatedQuestion.put(retry, flight);
        } else {
            flight.answer(retry);
        }
    }

    /** The question skipped its approval and limits, so its statement must not run anew even if another retry came first. */
    boolean resumes(ToolCall statement) {
        Parent question = statement.parent();
        Flight flight = question == null ? null : byRepeatedQuestion.getIfPresent(question.call());
        if (flight != null) {
            flight.answer(statement);
        }
        return flight != null;
    }

    /** Waits while nobody is attached. Each change of that starts a new turn, which outdates the timer of the last. */
    private final class Flight {
        private final List<RepeatKey> keys;
        private final @Nullable Parent question;
        private final Running running;
        private final Duration grace;
        private int attached = 1;
        private long turn;
        private long kept;
        private boolean over;

        Flight(List<RepeatKey> keys, @Nullable Parent question, Running running, Duration grace) {
            this.keys = keys;
            this.question = question;
            this.running = running;
            this.grace = grace;
        }

        void onLeft() {
            synchronized (this) {
                if (--attached > 0 || over) {
                    return;
                }
                keys.forEach(key -> byKey.put(key, this));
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

        CompletableFuture<RawJson> repeatAnswer(Execution unused) {
            return completedFuture(requireNonNull(question).result());
        }

        void answer(ToolCall retry) {
            retry.note("It took over the same call, which its client had left.");
            retry.course().answerFrom(running.id(), this::adopt);
        }

        private CompletableFuture<RawJson> adopt(Execution execution) {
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
            keys.forEach(key -> byKey.remove(key, this));
            keptBytes.addAndGet(-kept);
            kept = 0;
        }
    }
}
