package dev.sluice.core.async;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoTest {
    private final Memo<String, String> memo = new Memo<>(10);
    private final CompletableFuture<String> slow = new CompletableFuture<>();

    @Test
    void callersThatMissTogetherShareOneLoad() {
        CompletableFuture<String> first = memo.get("key", () -> slow);
        CompletableFuture<String> second = memo.get("key", value -> false, () -> completedFuture("second"));
        slow.complete("first");

        assertThat(List.of(first.join(), second.join(), get("third"))).containsOnly("first");
    }

    @Test
    void aLoadThatFailsOrThrowsIsTriedAgain() {
        assertThat(memo.get("key", () -> failedFuture(new IllegalStateException())))
                .isCompletedExceptionally();
        assertThat(memo.get("key", () -> {
                    throw new IllegalStateException();
                }))
                .isCompletedExceptionally();

        assertThat(get("loaded")).isEqualTo("loaded");
    }

    @Test
    void aValueThatIsNoLongerUsableIsReplaced() {
        assertThat(get("old")).isEqualTo("old");

        assertThat(memo.get("key", "new"::equals, () -> completedFuture("new"))).isCompletedWithValue("new");
        assertThat(get("newer")).isEqualTo("new");
    }

    @Test
    void aKeyEvictedWhileItLoadsDoesNotGetTheOldValueBack() {
        CompletableFuture<String> early = memo.get("key", () -> slow);
        memo.evictIf("key"::equals);
        slow.complete("stale");

        assertThat(early).isCompletedWithValue("stale");
        assertThat(get("fresh")).isEqualTo("fresh");
    }

    private String get(String loaded) {
        return memo.get("key", () -> completedFuture(loaded)).join();
    }
}
