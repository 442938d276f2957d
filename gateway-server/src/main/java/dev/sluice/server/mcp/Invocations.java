package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.async.Namesakes;
import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.ToolRequest;
import dev.sluice.core.call.Visitor;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.upstream.Execution;
import java.util.concurrent.CompletableFuture;

/** Puts a client's request on the call path, and ties the call to the requests that cancel, answer or continue it. */
final class Invocations {
    private final Gate gate;
    private final CallPath calls;
    private final Continuations continuations;
    private final Questions questions = new Questions();
    private final Namesakes<RequestKey, Execution> running = new Namesakes<>();

    Invocations(Gate gate, CallPath calls, Sealer sealer) {
        this.gate = gate;
        this.calls = calls;
        this.continuations = new Continuations(sealer);
    }

    CompletableFuture<JsonText> call(Post post, Message message, Peer peer, Operation operation) {
        boolean modern = peer.version().isModern();
        ToolRequest request = ToolRequest.of(
                operation, message.params(), peer.name(), modern ? new MirroredHeaders(post.exchange()::header) : null);
        if (post.visit().exposed().isEmpty()) {
            RawJson token = request.progressToken();
            Execution execution = new Execution(
                    token.isNull() ? null : progress -> post.reply().report(progress, token));
            return run(
                    post, message, peer, request, execution, attempt -> gate.act(post.token(), post.visit(), attempt));
        }
        if (modern && !message.params().get("requestState").isNull()) {
            return resume(post, message, peer);
        }
        Conversation conversation =
                modern ? new Turns(continuations, post, message, peer) : questions.begin(post, message, peer);
        Visitor visitor = attempt ->
                gate.act(conversation.latest().token(), conversation.latest().visit(), attempt);
        return conversation.reply(
                run(post, message, peer, request.attendedBy(conversation), conversation.execution(), visitor));
    }

    /** The URI as the call path lets it through. */
    CompletableFuture<String> clearSubscription(Post post, Peer peer, RawJson uri) {
        ToolRequest request =
                ToolRequest.of(Operation.SUBSCRIPTION, RawJson.of(new ObjectText().put("uri", uri)), peer.name(), null);
        return calls.call(attempt -> gate.act(post.token(), post.visit(), attempt), request, new Execution(null))
                .thenApply(result ->
                        requireNonNull(Results.unlessRefused(result).get("uri").string()));
    }

    void hear(Post post, Message message, Peer peer) {
        if (message.isResponse()) {
            questions.answer(post, peer, message.params());
        } else if (message.method().equals("notifications/cancelled")) {
            running.only(new RequestKey(post.visit(), peer, message.params().get("requestId")))
                    .ifPresent(Execution::cancel);
        }
    }

    private CompletableFuture<JsonText> run(
            Post post, Message message, Peer peer, ToolRequest request, Execution execution, Visitor visitor) {
        attach(post, peer, execution);
        RequestKey key = new RequestKey(post.visit(), peer, message.id());
        running.add(key, execution);
        CompletableFuture<RawJson> answer = post.ballast()
                .carry(() -> calls.call(visitor, request, execution, post.exchange()::header))
                .copy();
        // A cancelled read may run on for a retry to adopt, but this reply is over.
        var unused = execution.cancelled().thenRun(() -> answer.cancel(false));
        return answer.whenComplete((result, failure) -> {
                    running.remove(key, execution);
                    post.reply().release(execution);
                })
                .thenApply(result -> Results.of(peer, request.operation(), result));
    }

    /** A request that is malformed does not use up its state. */
    private CompletableFuture<JsonText> resume(Post post, Message message, Peer peer) {
        Turns.answersIn(message);
        peer.logLevel(post.visit(), message);
        return gate.admit(post.token(), post.visit()).thenCompose(visit -> {
            Turns turns = continuations.take(visit, message);
            attach(post, peer, turns.execution());
            return turns.resume(post, message, peer);
        });
    }

    /** A modern client cancels by leaving. A legacy one says so, and may just have lost its connection. */
    private static void attach(Post post, Peer peer, Execution execution) {
        post.reply().allowStreaming();
        post.reply().attach(execution, peer.version().isModern());
    }
}
