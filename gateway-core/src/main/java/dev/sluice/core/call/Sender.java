package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.upstream.Audience;
import dev.sluice.core.upstream.Execution;
import dev.sluice.core.upstream.UpstreamClient;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Sends an admitted call, and polices what passes between its upstream and its client until it ends. */
final class Sender {
    private final UpstreamClient upstream;
    private final Resolver resolver;
    private final List<Stage> guardrails;
    private final Revisions revisions;
    private final Screen screen;

    Sender(UpstreamClient upstream, Resolver resolver, List<Stage> stages, Revisions revisions, Screen screen) {
        this.upstream = upstream;
        this.resolver = resolver;
        this.guardrails = stages.stream()
                .filter(stage -> stage.name().equals(Stage.GUARDRAILS))
                .toList();
        this.revisions = revisions;
        this.screen = screen;
    }

    CompletableFuture<RawJson> send(Visitor visitor, ToolCall call, Execution execution) {
        if (call.request().operation() == Operation.SUBSCRIPTION) {
            return completedFuture(call.arguments());
        }
        Audience client = call.request().audience();
        if (client.equals(Audience.NONE)) {
            return upstream.call(call.target(), call.order(client), execution);
        }
        Intermediary intermediary = new Intermediary(
                client,
                words -> screen.watches(call) ? screen.inspect(call, words) : completedFuture(words),
                answers -> check(visitor, call, answers));
        return intermediary.afterLogs(upstream.call(call.target(), call.order(intermediary), execution));
    }

    /** The call keeps its admission, so nothing is claimed or approved again. The right to go on is checked afresh. */
    private CompletableFuture<RawJson> check(Visitor visitor, ToolCall call, RawJson answers) {
        return visitor.attempt(visit -> revisions.confirm(visit.revision()).thenCompose(confirmed -> {
                    ToolCall answering = call.answering(visit, answers);
                    CompletableFuture<Void> checked = resolver.requireStillAllowed(answering);
                    for (Stage stage : guardrails) {
                        checked = checked.thenCompose(passed -> stage.inspect(answering));
                    }
                    return checked.whenComplete(
                                    (passed, refusal) -> answering.notes().forEach(call::note))
                            .thenApply(passed -> answering.arguments());
                }))
                .exceptionallyCompose(failure -> failedFuture(new ProblemException(refusal(Futures.cause(failure)))));
    }

    private static Problem refusal(Throwable cause) {
        if (cause instanceof ProblemException refused) {
            return refused.problem();
        }
        return cause instanceof RpcException
                        || cause instanceof AuthenticationException
                        || cause instanceof UnknownToolException
                ? Problem.refused(
                        Problem.Reason.POLICY,
                        "The caller may no longer make this call.",
                        "Ask the team that runs Sluice for access.")
                : Problem.unavailable("Sluice could not check the client's answer.");
    }
}
