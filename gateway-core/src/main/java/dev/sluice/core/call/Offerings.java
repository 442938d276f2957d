package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.ListKind;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.upstream.Follower;
import dev.sluice.core.upstream.UpstreamClient;
import dev.sluice.core.vault.NotConnectedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What a server says outside any call: its lists of prompts and resources, and its announcements. All is screened. */
public final class Offerings {
    private final Resolver resolver;
    private final UpstreamClient upstream;
    private final Screen screen;

    Offerings(Resolver resolver, UpstreamClient upstream, Screen screen) {
        this.resolver = resolver;
        this.upstream = upstream;
        this.screen = screen;
    }

    /** The result of a list method, whole. It is empty until the user has connected. */
    public CompletableFuture<RawJson> list(Visit visit, ListKind kind, Set<Ability> abilities) {
        ToolCall call = ToolCall.about(visit, kind.use(), kind.method());
        CompletableFuture<List<RawJson>> entries = resolver.requireUnpaused(call)
                .thenCompose(unpaused -> resolver.credential(call))
                .thenCompose(credential -> upstream.list(visit.target(call.server(), credential, abilities), kind));
        return Futures.recover(entries, NotConnectedException.class, notConnected -> completedFuture(List.of()))
                .thenCompose(all -> screened(call, RawJson.of(new ObjectText().put(kind.member(), usable(kind, all)))));
    }

    /** The same listing, but if it fails, what the failure quotes of the upstream is screened. */
    public <T> CompletableFuture<T> screeningFailure(Visit visit, ListKind kind, CompletableFuture<T> listing) {
        return Futures.recover(listing, ProblemException.class, failure -> {
            RpcException error = new RpcException(
                    200, RpcException.INTERNAL_ERROR, failure.problem().explanation());
            return screened(ToolCall.about(visit, kind.use(), kind.method()), RawJson.of(error.toJson()))
                    .thenCompose(safe -> failedFuture(error.reworded(safe)));
        });
    }

    /** As {@link Feeds#follow}. Somebody who has no credential follows nothing. */
    public CompletableFuture<Void> follow(Visit visit, Set<Ability> abilities, Follower follower) {
        if (visit.realServer().isEmpty()) {
            return completedFuture(null);
        }
        ToolCall call = ToolCall.about(visit, Operation.SUBSCRIPTION, Operation.SUBSCRIPTION.method());
        return Futures.branch(
                resolver.credential(call),
                credential -> upstream.feeds().follow(follower, visit.target(call.server(), credential, abilities)),
                none -> {
                    leave(follower);
                    return completedFuture(null);
                });
    }

    public void leave(Follower follower) {
        upstream.feeds().leave(follower);
    }

    /** The parameters of a notification, as the visitor may see them. Fails if they may not. */
    public CompletableFuture<RawJson> announcement(Visit visit, String method, RawJson params) {
        ToolCall call = ToolCall.about(visit, Operation.SUBSCRIPTION, method);
        return resolver.requireUnpaused(call).thenCompose(unpaused -> screened(call, params));
    }

    private CompletableFuture<RawJson> screened(ToolCall call, RawJson words) {
        return screen.watches(call) ? screen.inspect(call, words) : completedFuture(words);
    }

    /** Clients reject a whole list over one entry without a name. Of two with one name, the first stands. */
    private static JsonText usable(ListKind kind, List<RawJson> entries) {
        Map<String, RawJson> byKey = new LinkedHashMap<>();
        for (RawJson entry : entries) {
            String key = entry.get(kind.key()).string();
            if (key != null && entry.get("name").isString()) {
                byKey.putIfAbsent(key, entry);
            }
        }
        return new ArrayText(List.copyOf(byKey.values()));
    }
}
