package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.server.http.Exchange;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells listening clients when their tools have changed, so that those appear as soon as the user has consented. A
 * legacy client listens with a GET and a modern one with {@code subscriptions/listen}.
 */
public final class ListChanges {
    private static final int MAX_STREAMS_PER_USER = 200;
    private static final int RECHECK_SECONDS = 60;

    private final Gate gate;
    private final Map<String, Set<Subscriber>> byUser = new ConcurrentHashMap<>();

    public ListChanges(Gate gate, Revisions revisions) {
        this.gate = gate;
        revisions.onChange(change -> {
            if (change.kind() == Change.Kind.GRANT) {
                byUser.getOrDefault(change.key(), Set.of()).forEach(Subscriber::announce);
            } else if (change.kind() == Change.Kind.EVERYTHING) {
                byUser.values().forEach(subscribers -> subscribers.forEach(Subscriber::announce));
            }
        });
    }

    /** The stream is its own reply, so the future never completes. */
    CompletableFuture<JsonText> listen(Post post, Message request) {
        boolean wanted =
                request.params().get("notifications").get("toolsListChanged").isTrue();
        JsonText meta = new ObjectText().put(Mcp.SUBSCRIPTION_ID, request.id());
        JsonText acknowledgement = Rpc.notification(
                "notifications/subscriptions/acknowledged",
                new ObjectText()
                        .put(
                                "notifications",
                                wanted ? new ObjectText().put("toolsListChanged", true) : RawJson.EMPTY_OBJECT)
                        .put(Mcp.META, meta));
        subscribe(post, wanted ? changed(new ObjectText().put(Mcp.META, meta)) : null, acknowledgement);
        return new CompletableFuture<>();
    }

    void listen(Post post) {
        subscribe(post, changed(RawJson.EMPTY_OBJECT), null);
    }

    private void subscribe(Post post, @Nullable JsonText announcement, @Nullable JsonText greeting) {
        post.reply().requireAcceptable(true);
        Set<Subscriber> subscribers =
                byUser.computeIfAbsent(post.visit().user().id(), any -> ConcurrentHashMap.newKeySet());
        if (subscribers.size() >= MAX_STREAMS_PER_USER) {
            throw RpcException.refused(
                    429, "You are over the limit of %d listening streams.".formatted(MAX_STREAMS_PER_USER));
        }
        Exchange exchange = post.exchange();
        exchange.onLoop(() -> {
            if (!exchange.isOver()) {
                Subscriber subscriber = new Subscriber(post, announcement, subscribers);
                subscribers.add(subscriber);
                exchange.watch(subscriber);
                exchange.openStream();
                Optional.ofNullable(greeting).ifPresent(exchange::sendEvent);
            }
        });
    }

    private static JsonText changed(JsonText params) {
        return Rpc.notification("notifications/tools/list_changed", params);
    }

    private final class Subscriber implements Exchange.Watcher {
        private final Post post;
        private final @Nullable JsonText announcement;
        private final Set<Subscriber> siblings;

        Subscriber(Post post, @Nullable JsonText announcement, Set<Subscriber> siblings) {
            this.post = post;
            this.announcement = announcement;
            this.siblings = siblings;
        }

        void announce() {
            JsonText event = announcement;
            if (event != null) {
                post.exchange()
                        .loop()
                        .execute(() -> ifStillAllowed(() -> post.exchange().sendEvent(event)));
            }
        }

        @Override
        public void onSecond(int seconds) {
            if (seconds % RECHECK_SECONDS == 0) {
                ifStillAllowed(post.exchange()::sendKeepAlive);
            } else if (seconds % Reply.KEEP_ALIVE_SECONDS == 0) {
                post.exchange().sendKeepAlive();
            }
        }

        @Override
        public void onDisconnect() {
            siblings.remove(this);
        }

        private void ifStillAllowed(Runnable step) {
            var unused = gate.enter(post.token(), post.visit().server().name())
                    .thenAccept(Visit::requireAccess)
                    .whenCompleteAsync(
                            (allowed, failure) -> {
                                if (failure == null) {
                                    step.run();
                                } else {
                                    onDisconnect();
                                    post.exchange().endStream();
                                }
                            },
                            post.exchange().loop());
        }
    }
}
