package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.vault.NotConnectedException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a call ends: what the log is told, and what the client is. */
record Ending(CallEnding logged, CompletableFuture<RawJson> reply, boolean mayHaveRun) {
    private static final Logger LOG = LoggerFactory.getLogger(Ending.class);
    private static final int MAX_ADVISED_BYTES = 16_384;

    static Ending answered(ToolCall call, RawJson result) {
        Connector connector = call.server().connector();
        boolean failed = ToolResults.isError(result);
        Optional<String> advice = failed && result.length() <= MAX_ADVISED_BYTES
                ? connector.adviseOnToolError(ToolResults.text(result), call.login())
                : Optional.empty();
        return new Ending(
                call.ending(failed ? Outcome.TOOL_ERROR : Outcome.OK, null, connector.queryId(result)),
                completedFuture(
                        advice.map(text -> ToolResults.adding(result, text)).orElse(result)),
                true);
    }

    /** For a call that was not admitted. Whatever could not be checked is refused. */
    static Ending refused(ToolCall call, Throwable cause) {
        if (cause instanceof CancellationException) {
            return failed(call, cause, false);
        }
        if (cause instanceof UnknownToolException) {
            RpcException unknown = RpcException.invalidParams(
                    "Unknown tool: " + Excerpt.of(call.request().name(), 128));
            return new Ending(call.ending(Outcome.UNKNOWN_TOOL, null, null), failedFuture(unknown), false);
        }
        if (cause instanceof RpcException error) {
            return new Ending(call.ending(Outcome.POLICY, error.getMessage(), null), failedFuture(error), false);
        }
        return of(call, expected(call, cause).orElseGet(() -> {
            call.trace()
                    .mark(LOG.atDebug())
                    .setCause(cause)
                    .log("A call was refused because it could not be checked or logged");
            return Problem.unavailable("Sluice could not check the call and write it to its call log.");
        }));
    }

    static Ending diverted(ToolCall call, Detour.Reply reply) {
        return new Ending(call.ending(reply.outcome(), reply.detail(), null), completedFuture(reply.result()), false);
    }

    /** For a call that was admitted. The upstream's own errors may quote data, so they are not logged. */
    static Ending failed(ToolCall call, Throwable cause, boolean sent) {
        if (cause instanceof CancellationException) {
            return new Ending(call.ending(Outcome.CANCELLED, null, null), failedFuture(cause), sent);
        }
        if (cause instanceof RpcException error) {
            return new Ending(
                    call.ending(Outcome.TOOL_ERROR, "JSON-RPC error " + error.code(), null), failedFuture(error), true);
        }
        return of(call, expected(call, cause).orElseGet(() -> {
            call.trace()
                    .mark(LOG.atError())
                    .setCause(cause)
                    .log("A call to '{}' failed inside Sluice", call.server().name());
            return Problem.outcomeUnknown("Sluice failed while handling the call.");
        }));
    }

    /** The same ending with its reply screened: a result, or an upstream's error. What cannot be screened is withheld. */
    CompletableFuture<Ending> through(Screen screen, ToolCall call) {
        CompletableFuture<Ending> screened = Futures.branch(
                reply,
                result -> screen.inspect(call, result)
                        .thenApply(safe -> new Ending(logged, completedFuture(safe), mayHaveRun)),
                failure -> failure instanceof RpcException error
                        ? screen.inspect(call, RawJson.of(error.toJson()))
                                .thenApply(safe -> new Ending(logged, failedFuture(error.reworded(safe)), mayHaveRun))
                        : completedFuture(this));
        return screened.exceptionally(failure -> withheld(call, Futures.cause(failure)));
    }

    private Ending withheld(ToolCall call, Throwable cause) {
        Problem why = expected(call, cause).orElseGet(() -> {
            call.trace()
                    .mark(LOG.atError())
                    .setCause(cause)
                    .log(
                            "A reply from '{}' could not be screened",
                            call.server().name());
            return new Problem(
                    Problem.Reason.GUARDRAIL,
                    Problem.Fate.RESULT_WITHHELD,
                    "A guardrail could not check the reply.",
                    "Tell the team that runs Sluice.");
        });
        Problem problem = mayHaveRun ? why : Problem.refused(why.reason(), why.cause(), why.remedy());
        return new Ending(
                call.ending(Outcome.of(problem), problem.cause(), logged.queryId()),
                completedFuture(ToolResults.of(problem)),
                mayHaveRun);
    }

    static Optional<Problem> expected(ToolCall call, Throwable cause) {
        if (cause instanceof NotConnectedException) {
            return Optional.of(ConnectTool.notConnected(call.visit(), List.of(call.server())));
        }
        return cause instanceof ProblemException e ? Optional.of(e.problem()) : Optional.empty();
    }

    private static Ending of(ToolCall call, Problem problem) {
        return new Ending(
                call.ending(Outcome.of(problem), problem.cause(), null),
                completedFuture(ToolResults.of(problem)),
                problem.fate() != Problem.Fate.DID_NOT_RUN);
    }
}
