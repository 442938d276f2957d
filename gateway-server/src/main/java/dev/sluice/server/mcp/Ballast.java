package dev.sluice.server.mcp;

import dev.sluice.core.async.Futures;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.server.net.ByteBudget;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What one request's calls keep in memory. A call may outlive its client, and so every bound on connections. */
final class Ballast {
    private static final int BYTES_PER_CALL = 4 << 10;

    private final ByteBudget budget;
    private final int bodyBytes;
    private int calls;

    Ballast(ByteBudget budget, int bodyBytes) {
        this.budget = budget;
        this.bodyBytes = bodyBytes;
    }

    /** Starts the call if there is room for it, and holds that room until it has ended. */
    <T> CompletableFuture<T> carry(Supplier<CompletableFuture<T>> call) {
        if (!tryAdd()) {
            return CompletableFuture.failedFuture(
                    RpcException.refused(
                            503,
                            "Sluice has no room for the call now: running calls fill their share of the Java heap. Nothing ran; try again shortly."));
        }
        return Futures.attempt(call).whenComplete((result, failure) -> remove());
    }

    private synchronized boolean tryAdd() {
        boolean fits = budget.tryReserve(weightOfNext());
        calls += fits ? 1 : 0;
        return fits;
    }

    private synchronized void remove() {
        calls--;
        budget.release(weightOfNext());
    }

    /** The calls of a batch share one body. */
    private long weightOfNext() {
        return BYTES_PER_CALL + (calls == 0 ? bodyBytes : 0L);
    }
}
