package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.mcp.Ability;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Credential;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Holds one stream to a server for all of a user's clients that listen, and none while nobody does. */
public final class Feeds {
    private final Requests requests;
    private final Map<Key, Feed> feeds = new HashMap<>();
    private final Map<Follower, Key> following = new HashMap<>();

    /** Another configuration or credential makes another feed. */
    private record Key(String userId, Server server, Credential credential, Set<Ability> abilities) {}

    Feeds(Requests requests) {
        this.requests = requests;
    }

    /**
     * Starts following, or takes up a change in the target or in the follower's resources. Completes when the upstream
     * listens, or has failed to for now.
     */
    public CompletableFuture<Void> follow(Follower follower, Target target) {
        Key key = new Key(target.user().id(), target.server(), target.credential(), target.abilities());
        Feed left;
        Feed joined;
        synchronized (this) {
            if (follower.hasLeft()) {
                return completedFuture(null);
            }
            left = key.equals(following.get(follower)) ? null : remove(follower);
            following.put(follower, key);
            joined = feeds.computeIfAbsent(key, any -> new Feed(requests, target));
            joined.followers().add(follower);
        }
        return (left == null ? joined.update() : left.update().thenCompose(done -> joined.update()));
    }

    public void leave(Follower follower) {
        Feed left = remove(follower);
        if (left != null) {
            var unused = left.update();
        }
    }

    private synchronized @Nullable Feed remove(Follower follower) {
        Key key = following.remove(follower);
        Feed feed = feeds.get(key);
        if (feed != null
                && feed.followers().remove(follower)
                && feed.followers().isEmpty()) {
            feeds.remove(key);
        }
        return feed;
    }
}
