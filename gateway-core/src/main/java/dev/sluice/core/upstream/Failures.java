package dev.sluice.core.upstream;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Units;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Turns what went wrong with an upstream into a cause and a remedy. In doubt, the call may have run. */
final class Failures {
    private static final String ASK_PLATFORM_TEAM = "Ask the team that runs Sluice to check this server's ";
    private static final int RESERVED_CODES_FROM = -32099;
    private static final int RESERVED_CODES_TO = -32000;

    private Failures() {}

    static Problem of(Target target, Transport.Failure failure, Duration timeout) {
        String server = target.server().name();
        if (!failure.sent()) {
            return Problem.upstream(
                    "Sluice could not reach '%s': %s.".formatted(server, failure.detail()),
                    "It is safe to try again. If it goes on, tell the team that runs Sluice.");
        }
        return switch (failure.kind()) {
            case TIMEOUT ->
                Problem.outcomeUnknown("'%s' did not answer within the time limit of %s%s."
                        .formatted(
                                server,
                                Units.format(timeout),
                                timeout.equals(target.max().callTime()) ? " (max.call_time)" : ""));
            case TOO_LARGE ->
                new Problem(
                        Problem.Reason.UPSTREAM,
                        Problem.Fate.RESULT_WITHHELD,
                        "The reply from '%s' is over the size limit of %s (max.upstream_message)."
                                .formatted(
                                        server, Units.formatBytes(target.max().upstreamMessage())),
                        "Ask for less: fewer rows or columns, or an aggregate.");
            case NETWORK, OVERLOADED ->
                Problem.outcomeUnknown("The reply from '%s' was lost: %s.".formatted(server, failure.detail()));
        };
    }

    static Problem unanswered(Target target, Transport.Head head, boolean unreadable) {
        String type = Excerpt.of(
                target.blanks().outOf(requireNonNullElse(head.header().apply("Content-Type"), "no content type")), 60);
        return Problem.outcomeUnknown(
                unreadable
                        ? "'%s' sent a reply that is not valid JSON (%s); a proxy or a wrong URL can cause that."
                                .formatted(target.server().name(), type)
                        : "'%s' ended its reply without an answer."
                                .formatted(target.server().name()));
    }

    /** A JSON-RPC error that the connector cannot explain is relayed. A status never is: clients would act on it. */
    static RuntimeException of(Target target, RejectedException rejected, boolean modern) {
        Optional<Problem> explained = target.server().connector().explain(rejected.rejection());
        JsonNode error = rejected.rpcError(modern);
        if (explained.isPresent() || error.isMissingNode()) {
            return new ProblemException(explained.orElseGet(() -> byStatus(target, rejected.rejection())));
        }
        int code = error.get("code").intValue();
        // These ask the client for something that concerns one hop only, and differ between revisions.
        boolean reserved = code >= RESERVED_CODES_FROM && code <= RESERVED_CODES_TO;
        return relayed(200, reserved ? RpcException.INTERNAL_ERROR : code, error);
    }

    /** The reserved errors that mean something to this call's client, in its era's terms. Any other is left as it is. */
    static RuntimeException translated(Target target, Order order, RejectedException rejected) {
        JsonNode error = rejected.rpcError(true);
        int code = error.path("code").intValue(0);
        if (code == RpcException.RESOURCE_NOT_FOUND && order.operation() == Operation.RESOURCE) {
            return relayed(200, order.forModernClient() ? RpcException.INVALID_PARAMS : code, error);
        }
        return code == RpcException.MISSING_CAPABILITY
                        && order.forModernClient()
                        && !target.server().protocol().expose().isEmpty()
                ? relayed(400, code, error)
                : rejected;
    }

    /** However a handshake or a listing fails, the call that needed it did not run. */
    static <T> CompletableFuture<T> preparing(Target target, CompletableFuture<T> step) {
        return step.exceptionallyCompose(failure -> {
            Throwable cause = Futures.cause(failure);
            if (cause instanceof RpcException error) {
                cause = new ProblemException(Problem.upstream(
                        "'%s' answered with an error (%s)."
                                .formatted(
                                        target.server().name(), Quotation.of(String.valueOf(error.getMessage()), 500)),
                        "Tell the team that runs Sluice."));
            }
            return failedFuture(
                    cause instanceof ProblemException e
                            ? new ProblemException(e.problem().beforeTheCall())
                            : cause);
        });
    }

    private static RpcException relayed(int status, int code, JsonNode error) {
        return new RpcException(
                status,
                code,
                error.path("message").asString(""),
                error.has("data") ? RawJson.of(error.get("data")) : RawJson.ABSENT);
    }

    private static Problem byStatus(Target target, Rejection rejection) {
        int status = rejection.status();
        String cause = "'%s' answered HTTP %d%s".formatted(target.server().name(), status, rejection.quoted());
        if (status == 401 || status == 403) {
            return Problem.upstream(
                    cause, "It refused Sluice's credential. " + ASK_PLATFORM_TEAM + "auth settings and grants.");
        }
        if (status == 429) {
            return Problem.upstream(cause, "It is limiting requests. " + rejection.whenToRetry());
        }
        if (status / 100 == 3 || status == 404 || status == 405) {
            return Problem.upstream(cause, ASK_PLATFORM_TEAM + "URL.");
        }
        // A 408 is also how a statement that ran too long is reported.
        return status / 100 == 4 && status != 408
                ? Problem.upstream(cause, "Check the arguments. If they are right, tell the team that runs Sluice.")
                : Problem.outcomeUnknown(cause);
    }
}
