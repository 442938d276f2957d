package dev.sluice.store.log;

import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Something for the writer to do. */
sealed interface Job {
    record Settle(long id, CallEnding ending) implements Job {}

    record Refuse(long id, CallEntry entry, CallEnding ending) implements Job {}

    record Repeat(long id) implements Job {}

    /** A caller who waits to hear that a revision is current and, if there is an entry, that it is in the log. */
    final class Waiter implements Job {
        final long revision;
        final @Nullable CallEntry entry;
        final Executor loop;
        final long since = System.nanoTime();
        final CompletableFuture<Long> answer = new CompletableFuture<>();

        /** The writer's findings, which reach the caller's loop with the task that answers. */
        long id;

        @Nullable
        RuntimeException failure;

        Waiter(long revision, @Nullable CallEntry entry, Executor loop) {
            this.revision = revision;
            this.entry = entry;
            this.loop = loop;
        }

        void failNow(RuntimeException cause) {
            Loops.run(loop, () -> answer.completeExceptionally(cause));
        }
    }
}
