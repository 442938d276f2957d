package dev.sluice.core.upstream;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A caller's hold on a call, from before it is sent until it ends. Dropping the hold does not stop the call: it runs on,
 * and its outcome is logged. Safe on any thread.
 */
public final class Execution {
    private final CompletableFuture<Void> cancelled = new CompletableFuture<>();
    private @Nullable Consumer<RawJson> progress;
    private @Nullable RpcExchange exchange;
    private @Nullable Function<Problem.Fate, RuntimeException> stopped;
    private @Nullable Runnable guardian;
    private @Nullable CompletableFuture<?> awaited;
    private boolean abandoned;

    /** The consumer gets the parameters of each progress notification. Without one, none is asked for. */
    public Execution(@Nullable Consumer<RawJson> progress) {
        this.progress = progress;
    }

    /** The same refusal or failure, met when the upstream has had the call already. */
    public static ProblemException midway(ProblemException failure) {
        Problem problem = failure.problem();
        return new ProblemException(new Problem(
                problem.reason(),
                Problem.Fate.MAY_HAVE_RUN,
                problem.cause(),
                problem.reason() == Problem.Reason.UPSTREAM
                        ? "Check whether it took effect before you repeat it."
                        : problem.remedy()));
    }

    /** The caller wants no answer. The call is aborted, unless a guardian has taken over that choice. */
    public void cancel() {
        if (!leave()) {
            abort();
        }
        cancelled.complete(null);
    }

    /** The caller's connection is gone, which is not the same as cancelling. */
    public void detach() {
        var unused = leave();
    }

    /** Completes when the caller cancels, even if the call runs on. */
    public CompletableFuture<Void> cancelled() {
        return cancelled;
    }

    /** The guardian is told, once, when the caller cancels or detaches, and then answers for ending the call. */
    public void entrustTo(Runnable next) {
        boolean already;
        synchronized (this) {
            guardian = next;
            already = abandoned;
        }
        if (already) {
            next.run();
        }
    }

    /** The call ends with {@link CancellationException}, and is not sent if it has not been yet. */
    public void abort() {
        end(fate -> new CancellationException());
    }

    /** As {@link #abort}, but the caller is still there and is told why. */
    public void stop(Function<Problem.Fate, Problem> why) {
        end(why.andThen(ProblemException::new));
    }

    /** While the caller cannot take more, the upstream is not read. */
    public synchronized void setReading(boolean reading) {
        if (exchange != null) {
            exchange.setReading(reading);
        }
    }

    public synchronized boolean isAbandoned() {
        return abandoned;
    }

    public synchronized boolean wasSent() {
        return exchange != null;
    }

    /** Readies it for a further call on behalf of the same request. */
    public synchronized void reset() {
        exchange = null;
        guardian = null;
    }

    /** Passes progress through the screen. While one notification is in it, later ones are dropped, so order is kept. */
    public synchronized void screenWith(Function<RawJson, CompletableFuture<RawJson>> screen) {
        Consumer<RawJson> caller = progress;
        AtomicBoolean busy = new AtomicBoolean();
        progress = caller == null
                ? null
                : params -> {
                    if (busy.compareAndSet(false, true)) {
                        var unused = Futures.attempt(() -> screen.apply(params))
                                .thenAccept(caller)
                                .whenComplete((passed, withheld) -> busy.set(false));
                    }
                };
    }

    synchronized @Nullable Consumer<RawJson> progress() {
        return progress;
    }

    synchronized CompletableFuture<RawJson> start(RpcExchange next) {
        if (stopped != null) {
            throw stopped.apply(Problem.Fate.DID_NOT_RUN);
        }
        exchange = next;
        next.send();
        return next.result();
    }

    /** Between two requests of one call, it is this wait that stopping the call ends. */
    synchronized <T> CompletableFuture<T> await(CompletableFuture<T> input) {
        if (stopped != null) {
            throw stopped.apply(Problem.Fate.MAY_HAVE_RUN);
        }
        CompletableFuture<T> stoppable = input.copy();
        awaited = stoppable;
        return stoppable;
    }

    /** Whether there is a guardian. */
    private boolean leave() {
        Runnable told;
        boolean first;
        synchronized (this) {
            told = guardian;
            first = !abandoned;
            abandoned = true;
            setReading(true);
        }
        if (first && told != null) {
            told.run();
        }
        return told != null;
    }

    private void end(Function<Problem.Fate, RuntimeException> why) {
        RpcExchange running;
        CompletableFuture<?> waiting;
        synchronized (this) {
            stopped = why;
            running = exchange;
            waiting = awaited;
        }
        if (waiting != null) {
            waiting.completeExceptionally(why.apply(Problem.Fate.MAY_HAVE_RUN));
        }
        if (running != null) {
            running.stop(why.apply(Problem.Fate.MAY_HAVE_RUN));
        }
    }
}
