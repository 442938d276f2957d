package dev.sluice.core.async;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;

public final class Futures {
    private Futures() {}

    /** What was thrown, without the wrapper that a dependent stage puts around it. */
    public static Throwable cause(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof CompletionException && cause != null ? cause : failure;
    }

    /** Runs the step now, and reports a throw as the step's failure. */
    public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            return failedFuture(e);
        }
    }

    /** Continues with {@code recovery} after a failure of the given type. Other failures pass through. */
    public static <T, E extends Throwable> CompletableFuture<T> recover(
            CompletableFuture<T> future, Class<E> type, Function<E, CompletableFuture<T>> recovery) {
        return future.exceptionallyCompose(failure ->
                type.isInstance(cause(failure)) ? recovery.apply(type.cast(cause(failure))) : failedFuture(failure));
    }

    /** Continues one way or the other. Unlike a chain, a failure of {@code onSuccess} does not reach {@code onFailure}. */
    @SuppressWarnings("FutureReturnValueIgnored") // the nested future is flattened at once
    public static <T, R> CompletableFuture<R> branch(
            CompletableFuture<T> future,
            Function<T, CompletableFuture<R>> onSuccess,
            Function<Throwable, CompletableFuture<R>> onFailure) {
        return future.handle(
                        (value, failure) -> failure == null ? onSuccess.apply(value) : onFailure.apply(cause(failure)))
                .thenCompose(Function.identity());
    }

    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture[]::new))
                .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
    }

    /** Waits, off the event loops, and throws what the future failed with. */
    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw cause(e) instanceof RuntimeException cause ? cause : e;
        }
    }
}
