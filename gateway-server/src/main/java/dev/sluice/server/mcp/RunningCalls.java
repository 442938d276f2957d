package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Execution;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds a legacy client's call again when the client cancels it, which it does in another request. */
final class RunningCalls {
    private final Map<Key, List<Execution>> running = new ConcurrentHashMap<>();

    record Key(String userId, String server, String session, RawJson requestId) {
        Key(Visit visit, Peer peer, RawJson requestId) {
            this(visit.user().id(), visit.mount().name(), peer.session(), requestId);
        }
    }

    void add(Key key, Execution execution) {
        running.merge(
                key,
                List.of(execution),
                (others, added) ->
                        Stream.concat(others.stream(), added.stream()).toList());
    }

    void remove(Key key, Execution execution) {
        running.computeIfPresent(
                key,
                (same, all) -> all.size() == 1
                        ? null
                        : all.stream().filter(other -> !other.equals(execution)).toList());
    }

    /** Without a session, two processes of one user may have used the same id. Then neither call is stopped. */
    void cancel(Key key) {
        List<Execution> candidates = running.getOrDefault(key, List.of());
        if (candidates.size() == 1) {
            candidates.get(0).cancel();
        }
    }
}
