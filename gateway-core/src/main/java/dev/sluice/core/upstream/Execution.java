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
    private @Nullable Consumer<RawJson> progress;
    private boolean detached;
    private @Nullable RpcExchange exchange;
    private @Nullable Function<Problem.Fate, RuntimeException> stopped;

    /** The consumer gets the parameters of each progress notification. Without one, none is asked for. */
    public Execution(@Nullable Consumer<RawJson> progress) {
        this.progress = progress;
    }

    /** The call ends with {@link CancellationException}, and is not sent if it has not been yet. */
    public void cancel() {
        end(fate -> new CancellationException());
    }

    /** As {@link #cancel}, but the caller is still there and is told why. */
    public void stop(Function<Problem.Fate, Problem> why) {
        end(why.andThen(ProblemException::new));
    }

    /** While the caller cannot take more, the upstream is not read. */
    public synchronized void setReading(boolean reading) {
        if (exchange != null) {
            exchange.setReading(reading);
        }
    }

    public synchronized boolean wasSent() {
        return exchange != null;
    }

    /** The caller's connection is gone. The call goes on, and nothing slows it any more. */
    public synchronized void detach() {
        detached = true;
        setReading(true);
    }

    public synchronized boolean isAbandoned() {
        return detached || stopped != null;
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

    synchronized void start(RpcExchange next) {
        if (stopped != null) {
            throw stopped.apply(Problem.Fate.DID_NOT_RUN);
        }
        exchange = next;
        next.send();
    }

    private void end(Function<Problem.Fate, RuntimeException> why) {
        RpcExchange running;
        synchronized (this) {
            stopped = why;
            running = exchange;
        }
        if (running != null) {
            running.stop(why.apply(Problem.Fate.MAY_HAVE_RUN));
        }
    }
}
