package dev.sluice.server.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.Offerings;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.ListKind;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The methods that Sluice serves. Any other is refused, never relayed, and so is one that the server does not expose. */
public final class Methods {
    private final Gate gate;
    private final Peers peers;
    private final ToolLists lists;
    private final Offerings offerings;
    private final Invocations invocations;
    private final Subscriptions subscriptions;

    public Methods(Gate gate, Peers peers, CallPath calls, ToolLists lists, ListChanges listChanges) {
        this.gate = gate;
        this.peers = peers;
        this.lists = lists;
        this.offerings = calls.offerings();
        this.invocations = new Invocations(gate, calls, peers.sealer());
        this.subscriptions = new Subscriptions(listChanges, offerings, invocations);
    }

    CompletableFuture<JsonText> answer(Post post, Message request, Peer peer) {
        Operation operation = Operation.of(request.method());
        if (operation == Operation.TOOL) {
            return invocations.call(post, request, peer, operation);
        }
        return gate.admit(post.token(), post.visit()).thenCompose(visit -> {
            Post admitted = post.as(visit);
            if (operation != null && operation != Operation.SUBSCRIPTION && visit.exposes(operation.feature())) {
                return invocations.call(admitted, request, peer, operation);
            }
            return ListKind.of(request.method())
                    .filter(kind -> visit.exposes(kind.use().feature()))
                    .map(kind -> list(admitted, peer, kind))
                    .orElseGet(() -> peer.version().isModern()
                            ? modern(admitted, request, peer)
                            : legacy(admitted, request, peer));
        });
    }

    CompletableFuture<Void> hear(Post post, Message message, Peer peer) {
        return gate.admit(post.token(), post.visit()).thenAccept(visit -> invocations.hear(post, message, peer));
    }

    Offerings offerings() {
        return offerings;
    }

    private CompletableFuture<JsonText> modern(Post post, Message request, Peer peer) {
        return switch (request.method()) {
            case "server/discover" -> completedFuture(Results.discover(post.visit()));
            case "subscriptions/listen" -> subscriptions.listen(post, peer, request);
            default -> unknown(request, peer);
        };
    }

    private CompletableFuture<JsonText> legacy(Post post, Message request, Peer peer) {
        boolean resources = post.visit().exposes(Feature.RESOURCES);
        return switch (request.method()) {
            case "initialize" -> completedFuture(initialize(post, request));
            case "ping" -> completedFuture(RawJson.EMPTY_OBJECT);
            case "logging/setLevel" ->
                post.visit().exposes(Feature.LOGGING) ? subscriptions.setLevel(peer, request) : unknown(request, peer);
            case "resources/subscribe" ->
                resources ? subscriptions.subscribe(post, peer, request) : unknown(request, peer);
            case "resources/unsubscribe" ->
                resources ? subscriptions.unsubscribe(post, peer, request) : unknown(request, peer);
            default -> unknown(request, peer);
        };
    }

    private JsonText initialize(Post post, Message request) {
        ProtocolVersion agreed = ProtocolVersion.of(
                        request.params().get("protocolVersion").string())
                .filter(version -> !version.isModern())
                .orElse(ProtocolVersion.NEWEST_LEGACY);
        post.reply().header(Mcp.SESSION_HEADER, peers.openSession(post.visit(), agreed, request.params()));
        return Results.initialize(post.visit(), agreed);
    }

    private CompletableFuture<JsonText> list(Post post, Peer peer, ListKind kind) {
        post.reply().allowStreaming();
        Set<Ability> abilities = peer.abilitiesAt(post.visit());
        CompletableFuture<JsonText> listing = kind == ListKind.TOOLS
                ? lists.visible(post.visit(), abilities).thenApply(tools -> Results.tools(peer, tools))
                : offerings.list(post.visit(), kind, abilities).thenApply(list -> Results.cacheable(peer, list));
        return offerings.screeningFailure(post.visit(), kind, listing);
    }

    private static CompletableFuture<JsonText> unknown(Message request, Peer peer) {
        return failedFuture(new RpcException(
                peer.version().isModern() ? 404 : 200,
                RpcException.METHOD_NOT_FOUND,
                "Method not found: " + Excerpt.of(request.method(), 64)));
    }
}
