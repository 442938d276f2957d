package dev.sluice.core.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.registry.Server;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The stored definitions of each server's tools, cached, and kept in step with what upstreams list. */
public final class Definitions {
    private static final Logger LOG = LoggerFactory.getLogger(Definitions.class);

    /** Bounds what an upstream that keeps inventing names can make Sluice store. */
    private static final int MAX_PER_SERVER = 5_000;

    private final DefinitionStore store;
    private final Revisions revisions;
    private final Executor storeWork;
    private final Memo<String, Map<String, Definition>> byServer = new Memo<>(10_000);

    public Definitions(DefinitionStore store, Revisions revisions, Executor storeWork) {
        this.store = store;
        this.revisions = revisions;
        this.storeWork = storeWork;
        revisions.onChange(change -> change.evict(Change.Kind.DEFINITIONS, byServer));
    }

    /** Blocks. */
    public static Map<String, Definition> read(DefinitionStore store, String server) {
        Map<String, Definition> definitions = new LinkedHashMap<>();
        store.definitions(server).forEach(stored -> definitions.put(stored.tool(), new Definition(stored)));
        return definitions;
    }

    public CompletableFuture<Map<String, Definition>> of(Server server) {
        return byServer.get(
                server.name(), () -> CompletableFuture.supplyAsync(() -> read(store, server.name()), storeWork));
    }

    /** Stores what is news in a listing, and records each tool that is on and has no record yet. */
    CompletableFuture<Map<String, Definition>> observe(Server server, Map<String, JsonNode> listed) {
        return of(server).thenCompose(known -> {
            List<StoredDefinition> news = news(server, listed, known);
            return news.isEmpty()
                    ? completedFuture(known)
                    : CompletableFuture.runAsync(() -> store.save(server.name(), news), storeWork)
                            .thenCompose(saved -> revisions.catchUp())
                            .thenCompose(caughtUp -> of(server));
        });
    }

    private static List<StoredDefinition> news(
            Server server, Map<String, JsonNode> listed, Map<String, Definition> known) {
        List<StoredDefinition> news = new ArrayList<>();
        listed.forEach((name, json) -> {
            Definition before = known.get(name);
            boolean on = server.tools().of(name).enabled();
            boolean changed = before != null && !before.latest().equals(json);
            boolean isNews = before == null
                    ? known.size() + news.size() < MAX_PER_SERVER
                            || server.tools().isNamed(name)
                    : changed || (on && !before.isRecorded());
            if (isNews) {
                // Whoever switched the tool on saw the definition from before this listing.
                String reviewed =
                        before == null ? json.toString() : before.stored().latest();
                news.add(new StoredDefinition(name, json.toString(), on ? reviewed : null));
            }
            if (changed
                    && (requireNonNull(before).isRecorded() || on)
                    && !before.served().tree().equals(json)) {
                LOG.warn(
                        "'{}' has changed the definition of '{}'. Clients get the recorded one until a manager accepts the"
                                + " change; see: sluice tools list {}",
                        server.name(),
                        name,
                        server.name());
            }
        });
        return news;
    }
}
