package dev.sluice.store.log;

import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Settlement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Something for the writer to do. */
sealed interface Job {
    /** Those whose tallies it may change. */
    default List<Claim> claims() {
        return List.of();
    }

    record Settle(Settlement settlement, List<Claim> claims) implements Job {
        public Settle {
            claims = claims.stream().filter(claim -> claim.settles(settlement)).toList();
        }

        long id() {
            return settlement.callId();
        }

        CallEnding ending() {
            return settlement.ending();
        }
    }

    record Refuse(long id, CallEntry entry, CallEnding ending) implements Job {}

    record Repeat(long id) implements Job {}

    /** A caller who waits to hear that a revision is current and, if there is an entry, that it is in the log. */
    final class Waiter implements Job {
        final long revision;
        final @Nullable CallEntry entry;
        private final List<Claim> claims;
        final Executor loop;
        final long since = System.nanoTime();
        final CompletableFuture<Long> answer = new CompletableFuture<>();

        /** The writer's findings, which reach the caller's loop with the task that answers. */
        long id;

        @Nullable
        RuntimeException failure;

        Waiter(long revision, @Nullable CallEntry entry, List<Claim> claims, Executor loop) {
            this.claims = claims;
            this.revision = revision;
            this.entry = entry;
            this.loop = loop;
        }

        @Override
        public List<Claim> claims() {
            return claims;
        }

        /** Ends a call that has a row, or may have one, but was never sent. */
        Settle notSent(boolean claimsWereTaken) {
            return new Settle(new Settlement(id, Batches.NOT_SENT, false), claimsWereTaken ? claims : List.of());
        }

        void failNow(RuntimeException cause) {
            Loops.run(loop, () -> answer.completeExceptionally(cause));
        }
    }
}
