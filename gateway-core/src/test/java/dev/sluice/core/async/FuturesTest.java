package dev.sluice.core.async;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FuturesTest {
    private final RuntimeException failure = new IllegalStateException();
    private final CompletableFuture<String> wrapped =
            CompletableFuture.<String>failedFuture(failure).thenApply(String::strip);

    @Test
    void onlyTheNamedKindOfFailureIsRecovered() {
        assertThat(Futures.recover(wrapped, IllegalStateException.class, e -> completedFuture("mended")))
                .isCompletedWithValue("mended");
        assertThatThrownBy(() -> Futures.await(
                        Futures.recover(wrapped, ArithmeticException.class, e -> completedFuture("mended"))))
                .isSameAs(failure);
    }

    @Test
    void aFailureOfTheSuccessBranchDoesNotReachTheOther() {
        assertThat(Futures.branch(completedFuture(1), value -> wrapped, cause -> completedFuture("other")))
                .isCompletedExceptionally();
        assertThat(Futures.<String, Throwable>branch(
                        wrapped, value -> new CompletableFuture<>(), CompletableFuture::completedFuture))
                .isCompletedWithValue(failure);
    }
}
