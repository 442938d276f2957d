package dev.sluice.server.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.call.Offerings;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.Topic;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What clients ask to hear outside their calls. A legacy one says it piecemeal, and a modern one as it starts to listen. */
record Subscriptions(ListChanges listeners, Offerings offerings, Invocations invocations) {

    /** The stream is its own reply, so the future completes only if it cannot be opened. */
    CompletableFuture<JsonText> listen(Post post, Peer peer, Message request) {
        RawJson filter = request.params().get("notifications");
        Set<Topic> topics = Stream.of(Topic.values())
                .filter(topic -> filter.get(topic.filter()).isTrue()
                        && post.visit().exposes(topic.use().feature()))
                .collect(Collectors.toUnmodifiableSet());
        List<RawJson> uris = post.visit().exposes(Feature.RESOURCES)
                ? filter.get(Mcp.RESOURCE_SUBSCRIPTIONS).elements()
                : List.of();
        if (uris.size() > Preferences.MAX_RESOURCES) {
            throw Preferences.tooManyResources();
        }
        Preferences granted = new Preferences();
        return CompletableFuture.allOf(uris.stream()
                        .map(uri ->
                                invocations.clearSubscription(post, peer, uri).thenAccept(granted::subscribe))
                        .toArray(CompletableFuture<?>[]::new))
                .thenCompose(cleared -> {
                    listeners.open(offerings, post, new Interest(peer, topics, granted, request.id()));
                    return new CompletableFuture<>();
                });
    }

    CompletableFuture<JsonText> setLevel(Peer peer, Message request) {
        preferencesOf(peer).setLogLevel(LogLevel.askedFor(request.params().get("level")));
        return completedFuture(RawJson.EMPTY_OBJECT);
    }

    CompletableFuture<JsonText> subscribe(Post post, Peer peer, Message request) {
        Preferences preferences = preferencesOf(peer);
        return invocations
                .clearSubscription(post, peer, request.params().get("uri"))
                .thenAccept(preferences::subscribe)
                .thenCompose(noted -> takeUp(post, peer));
    }

    CompletableFuture<JsonText> unsubscribe(Post post, Peer peer, Message request) {
        preferencesOf(peer).unsubscribe(request.params().get("uri").string());
        return takeUp(post, peer);
    }

    private CompletableFuture<JsonText> takeUp(Post post, Peer peer) {
        return listeners.refresh(post.visit(), peer).thenApply(done -> RawJson.EMPTY_OBJECT);
    }

    private static Preferences preferencesOf(Peer peer) {
        if (peer.session().isEmpty()) {
            throw RpcException.refused(400, "This needs a session. Send the Mcp-Session-Id that initialize gave you.");
        }
        return peer.preferences();
    }
}
