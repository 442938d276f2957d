package dev.sluice.policy.repeat;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Running;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.core.sql.QueryCanceller;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.policy.sql.RepeatGuard;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A client that times out sends its query again, and each attempt would be a full scan. So a read that its client has
 * left runs on for a grace, for the retry to adopt; a write is not sent while the same one may be running; and a
 * statement that was slow to fail is refused for a while. Only the writes are known to other replicas.
 */
public final class RepeatStage implements Stage {
    private final Function<Server, @Nullable RepeatGuard> guards;
    private final QueryCanceller canceller;
    private final InstantSource clock;
    private final AbandonedReads abandoned = new AbandonedReads();
    private final Cache<RepeatKey, SlowFailure> slowFailures;

    private record SlowFailure(Duration ranFor, Instant until) {}

    /** A server's guard is null if it is switched off. */
    public RepeatStage(Function<Server, @Nullable RepeatGuard> guards, QueryCanceller canceller, InstantSource clock) {
        this.guards = guards;
        this.canceller = canceller;
        this.clock = clock;
        this.slowFailures = Caffeine.newBuilder()
                .maximumSize(100_000)
                .executor(Runnable::run)
                .expireAfter(Expiry.<RepeatKey, SlowFailure>writing(
                        (key, failure) -> Duration.between(clock.instant(), failure.until)))
                .build();
    }

    @Override
    public String name() {
        return "repeats";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        SqlFacts sql = call.sql();
        RepeatGuard guard = sql != null || call.course().mayHaveSequel() ? guards.apply(call.server()) : null;
        if (guard == null || abandoned.resumes(call)) {
            return PROCEED;
        }
        // Nearly always there is nothing to compare with, and the arguments need no digest.
        if (!abandoned.isEmpty() || slowFailures.estimatedSize() > 0) {
            RepeatKey key = new RepeatKey(call);
            refuseAfterSlowFailure(key, sql == null ? "The SQL for this same question" : "This same statement");
            abandoned.offer(key, call);
        }
        if (sql == null) {
            return PROCEED;
        }
        if (!sql.isRead()) {
            call.claim(new SoleWrite(
                    new RepeatKey(call), guard.refuseFor(), call.target().max().callTime()));
        }
        call.course().watch(running -> watch(call, sql, guard, running));
        return PROCEED;
    }

    private void refuseAfterSlowFailure(RepeatKey key, String subject) {
        SlowFailure failure = slowFailures.getIfPresent(key);
        if (failure != null) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.REPEAT,
                    "%s has just failed after running for %d s, and would cost as much again."
                            .formatted(subject, failure.ranFor.toSeconds()),
                    "Change it first: filter on a date or a clustering key, select fewer columns, or aggregate. Unchanged, it is refused for another %d s."
                            .formatted(Duration.between(clock.instant(), failure.until)
                                            .toSeconds()
                                    + 1)));
        }
    }

    private void watch(ToolCall call, SqlFacts sql, RepeatGuard guard, Running running) {
        Instant sentAt = clock.instant();
        if (sql.isRead()) {
            abandoned.guard(call, running, guard.grace());
        }
        var unused = running.result().whenComplete((result, failure) -> {
            boolean cutOff = failure != null && running.execution().wasSent() && mayStillRun(Futures.cause(failure));
            if (cutOff && sql.isRead()) {
                canceller.cancel(call.target(), sql.text(), sentAt);
            }
            if (failure == null ? ToolResults.isError(result) : isFailureOfStatement(Futures.cause(failure))) {
                Duration ranFor = Duration.between(sentAt, clock.instant());
                if (ranFor.compareTo(guard.after()) > 0) {
                    SlowFailure slow = new SlowFailure(ranFor, clock.instant().plus(guard.refuseFor()));
                    RepeatKey.allOf(call).forEach(key -> slowFailures.put(key, slow));
                }
            }
        });
    }

    private static boolean mayStillRun(Throwable cause) {
        return cause instanceof CancellationException
                || (cause instanceof ProblemException e && e.problem().fate() == Problem.Fate.MAY_HAVE_RUN);
    }

    /** A pause, or an upstream that could not be reached, says nothing about the statement. */
    private static boolean isFailureOfStatement(Throwable cause) {
        return !(cause instanceof NotConnectedException)
                && !(cause instanceof ProblemException e
                        && (e.problem().fate() == Problem.Fate.DID_NOT_RUN
                                || e.problem().reason() == Problem.Reason.POLICY));
    }
}
