package dev.sluice.policy.scope;

import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Policies indexed by server, so that a call looks only at those that could be about it. They keep their order. */
public final class ByServer<T> {
    private final Map<String, T> byName;
    private final Map<String, List<T>> byServer = new HashMap<>();

    public ByServer(Map<String, T> byName, Function<T, Reach> reach, Registry registry) {
        this.byName = byName;
        for (String server : registry.servers().keySet()) {
            byServer.put(
                    server,
                    byName.values().stream()
                            .filter(policy -> reach.apply(policy).includesServer(server))
                            .toList());
        }
    }

    public List<T> of(Server server) {
        return byServer.getOrDefault(server.name(), List.of());
    }

    public Map<String, T> all() {
        return byName;
    }
}
