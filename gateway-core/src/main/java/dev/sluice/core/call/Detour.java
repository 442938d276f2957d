package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.StaleException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.upstream.Execution;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A stage's way to end a call with something other than a refusal, such as a request for approval. Unlike the stage, a
 * detour may change things, so it is followed only once the decision is confirmed, and never in a rehearsal.
 */
public final class Detour extends RuntimeException {
    private final Supplier<CompletableFuture<Reply>> follow;

    public record Reply(Outcome outcome, String detail, RawJson result) {}

    /** It may fail with a problem, or with {@link StaleException} to have the call decided afresh. */
    public Detour(String summary, Supplier<CompletableFuture<Reply>> follow) {
        super(summary, null, false, false);
        this.follow = follow;
    }

    /** A caller who left during a detour's wait would never see the result, so their call is not decided afresh. */
    CompletableFuture<Reply> follow(Execution execution) {
        return Futures.recover(
                Futures.attempt(follow),
                StaleException.class,
                stale -> failedFuture(execution.isAbandoned() ? new CancellationException() : stale));
    }
}
