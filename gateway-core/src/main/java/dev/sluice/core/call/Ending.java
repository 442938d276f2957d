package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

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
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a call ends: what the log is told, and what the client is. */
record Ending(CallEnding logged, CompletableFuture<RawJson> reply) {
    private static final Logger LOG = LoggerFactory.getLogger(Ending.class);
    private static final int MAX_ADVISED_BYTES = 16_384;
    private static final int MAX_DETAIL = 300;

    static Ending answered(Call call, RawJson result) {
        Connector connector = call.visit.server().connector();
        if (!ToolResults.isError(result)) {
            return new Ending(call.ending(Outcome.OK, null, connector.queryId(result)), completedFuture(result));
        }
        Optional<String> advice = result.length() > MAX_ADVISED_BYTES
                ? Optional.empty()
                : connector.adviseOnToolError(
                        ToolResults.text(result), call.target().credential().login());
        return new Ending(
                call.ending(Outcome.TOOL_ERROR, null, connector.queryId(result)),
                completedFuture(
                        advice.map(text -> ToolResults.adding(result, text)).orElse(result)));
    }

    /** For a call that was not admitted. Whatever could not be checked is refused. */
    static Ending refused(Call call, Throwable cause) {
        if (cause instanceof UnknownToolException) {
            return error(
                    call,
                    Outcome.UNKNOWN_TOOL,
                    null,
                    RpcException.invalidParams("Unknown tool: " + Excerpt.of(call.request.name(), 128)));
        }
        if (cause instanceof RpcException error) {
            return error(call, Outcome.POLICY, error.getMessage(), error);
        }
        return of(call, expected(call, cause).orElseGet(() -> unavailable(cause)));
    }

    /** For a call that was admitted. The upstream's own errors may quote data, so they are not logged. */
    static Ending failed(Call call, Throwable cause) {
        if (cause instanceof CancellationException) {
            return error(call, Outcome.CANCELLED, null, cause);
        }
        if (cause instanceof RpcException error) {
            return error(call, Outcome.TOOL_ERROR, "JSON-RPC error " + error.code(), error);
        }
        return of(call, expected(call, cause).orElseGet(() -> {
            LOG.error("A call to '{}' failed inside Sluice", call.visit.server().name(), cause);
            return Problem.outcomeUnknown("Sluice failed while handling the call.");
        }));
    }

    static Problem unavailable(Throwable cause) {
        LOG.debug("A call was refused because it could not be checked or logged", cause);
        return Problem.unavailable("Sluice could not check the call and write it to its call log.");
    }

    private static Optional<Problem> expected(Call call, Throwable cause) {
        if (cause instanceof NotConnectedException) {
            return Optional.of(ConnectTool.notConnected(call.visit));
        }
        return cause instanceof ProblemException e ? Optional.of(e.problem()) : Optional.empty();
    }

    private static Ending of(Call call, Problem problem) {
        return new Ending(
                call.ending(Outcome.of(problem), Excerpt.of(problem.cause(), MAX_DETAIL), null),
                completedFuture(ToolResults.of(problem)));
    }

    private static Ending error(Call call, Outcome outcome, @Nullable String detail, Throwable error) {
        return new Ending(call.ending(outcome, detail, null), failedFuture(error));
    }
}
