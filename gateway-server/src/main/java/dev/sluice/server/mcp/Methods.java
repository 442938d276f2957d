package dev.sluice.server.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.call.ToolRequest;
import dev.sluice.core.call.Visit;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.upstream.Execution;
import java.util.concurrent.CompletableFuture;

/** The methods that Sluice serves. Any other is refused, never relayed. */
public final class Methods {
    private final Gate gate;
    private final Peers peers;
    private final CallPath calls;
    private final ToolLists lists;
    private final ListChanges listChanges;
    private final RunningCalls running = new RunningCalls();

    public Methods(Gate gate, Peers peers, CallPath calls, ToolLists lists, ListChanges listChanges) {
        this.gate = gate;
        this.peers = peers;
        this.calls = calls;
        this.lists = lists;
        this.listChanges = listChanges;
    }

    CompletableFuture<JsonText> answer(Post post, Message request, Peer peer) {
        if (request.method().equals("tools/call")) {
            return call(post, request, peer);
        }
        return gate.admit(post.token(), post.visit()).thenCompose(visit -> {
            boolean modern = peer.version().isModern();
            return switch (request.method()) {
                case "tools/list" -> list(post, visit, peer);
                case "initialize" -> modern ? unknown(request, peer) : completedFuture(initialize(post, request));
                case "ping" -> modern ? unknown(request, peer) : completedFuture(RawJson.EMPTY_OBJECT);
                case "server/discover" -> modern ? completedFuture(Results.discover()) : unknown(request, peer);
                case "subscriptions/listen" -> modern ? listChanges.listen(post, request) : unknown(request, peer);
                default -> unknown(request, peer);
            };
        });
    }

    CompletableFuture<Void> hear(Post post, Message notification, Peer peer) {
        return gate.admit(post.token(), post.visit()).thenAccept(visit -> {
            if (notification.method().equals("notifications/cancelled")) {
                running.cancel(
                        new RunningCalls.Key(visit, peer, notification.params().get("requestId")));
            }
        });
    }

    private JsonText initialize(Post post, Message request) {
        ProtocolVersion agreed = ProtocolVersion.of(
                        request.params().get("protocolVersion").string())
                .filter(version -> !version.isModern())
                .orElse(ProtocolVersion.NEWEST_LEGACY);
        post.reply()
                .header(
                        Mcp.SESSION_HEADER,
                        peers.openSession(
                                post.visit(), agreed, Peer.name(request.params().get("clientInfo"))));
        return Results.initialize(agreed);
    }

    private CompletableFuture<JsonText> list(Post post, Visit visit, Peer peer) {
        post.reply().allowStreaming();
        return lists.visible(visit).thenApply(tools -> Results.tools(peer, tools));
    }

    private CompletableFuture<JsonText> call(Post post, Message message, Peer peer) {
        boolean modern = peer.version().isModern();
        ToolRequest request = ToolRequest.of(
                message.params(), peer.name(), modern ? new MirroredHeaders(post.exchange()::header) : null);
        RawJson progressToken = request.progressToken();
        Execution execution =
                new Execution(progressToken.isNull() ? null : progress -> report(post, progress, progressToken));
        post.reply().allowStreaming();
        // A modern client cancels by leaving. A legacy one says so, and may just have lost its connection.
        post.reply().attach(execution, modern);
        RunningCalls.Key key = new RunningCalls.Key(post.visit(), peer, message.id());
        running.add(key, execution);
        CompletableFuture<RawJson> answer = calls.call(
                        attempt -> gate.act(post.token(), post.visit(), attempt), request, execution)
                .copy();
        // A cancelled read may run on for a retry to adopt, but this reply is over.
        var unused = execution.cancelled().thenRun(() -> answer.cancel(false));
        return answer.whenComplete((result, failure) -> running.remove(key, execution))
                .thenApply(result -> Results.toolResult(peer, result));
    }

    private static void report(Post post, RawJson progress, RawJson token) {
        post.reply()
                .notify(Rpc.notification(
                        "notifications/progress",
                        ObjectText.copyOf(progress, Mcp.PROGRESS_TOKEN::equals).put(Mcp.PROGRESS_TOKEN, token)));
    }

    private static CompletableFuture<JsonText> unknown(Message request, Peer peer) {
        return failedFuture(new RpcException(
                peer.version().isModern() ? 404 : 200,
                RpcException.METHOD_NOT_FOUND,
                "Method not found: " + Excerpt.of(request.method(), 64)));
    }
}
