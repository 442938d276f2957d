package dev.sluice.server.mcp;

import dev.sluice.core.call.Offerings;
import dev.sluice.core.call.Visit;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.mcp.RpcException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The clients that listen: a legacy one with a GET and a modern one with {@code subscriptions/listen}. Besides what
 * their upstream announces, they are told when Sluice itself may have changed their lists, as when the user consents.
 */
public final class ListChanges {
    private static final int MAX_STREAMS_PER_USER = 200;

    private final Gate gate;
    private final Map<String, Set<Subscriber>> byUser = new ConcurrentHashMap<>();

    public ListChanges(Gate gate, Revisions revisions) {
        this.gate = gate;
        revisions.onChange(change -> affectedBy(change).forEach(Subscriber::onChange));
    }

    void open(Offerings offerings, Post post, Interest interest) {
        post.reply().requireAcceptable(true);
        Set<Subscriber> siblings =
                byUser.computeIfAbsent(post.visit().user().id(), any -> ConcurrentHashMap.newKeySet());
        if (siblings.size() >= MAX_STREAMS_PER_USER) {
            throw RpcException.refused(
                    429, "You are over the limit of %d listening streams.".formatted(MAX_STREAMS_PER_USER));
        }
        post.exchange().onLoop(new Subscriber(gate, offerings, post, interest, siblings)::start);
    }

    /** Takes up a change in what a session has subscribed to. */
    CompletableFuture<Void> refresh(Visit visit, Peer peer) {
        return CompletableFuture.allOf(of(visit.user().id())
                .filter(subscriber -> subscriber.session().equals(peer.session()))
                .map(subscriber -> subscriber.follow(visit))
                .toArray(CompletableFuture<?>[]::new));
    }

    private Stream<Subscriber> affectedBy(Change change) {
        Stream<Subscriber> all = byUser.values().stream().flatMap(Set::stream);
        return switch (change.kind()) {
            case GRANT -> of(change.key());
            case CREDENTIALS -> all.filter(subscriber -> subscriber.server().equals(change.key()));
            case CONFIGURATION, EVERYTHING -> all;
            default -> Stream.empty();
        };
    }

    private Stream<Subscriber> of(String userId) {
        return byUser.getOrDefault(userId, Set.of()).stream();
    }
}
