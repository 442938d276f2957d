package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;

/**
 * One check on the call path. It decides and changes nothing outside the call: it completes to let the call proceed,
 * perhaps having added a hold or a claim, and fails with a {@link ProblemException} to refuse it. Any other failure
 * refuses it too. It must not block, and should complete inline on cache hits.
 *
 * <p>A stage reads the configuration as it is now. If that has changed since the call began, so has the store's
 * revision, and the call is decided again.
 */
public interface Stage {
    CompletableFuture<Void> PROCEED = completedFuture(null);

    /** The name of the stage that also checks what a client answers in the middle of a call, as if it were arguments. */
    String GUARDRAILS = "guardrails";

    /** As {@code sluice explain} shows it. */
    String name();

    CompletableFuture<Void> inspect(ToolCall call);
}
