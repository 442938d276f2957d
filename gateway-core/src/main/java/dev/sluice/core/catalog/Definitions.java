package dev.sluice.core.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.Units;
import dev.sluice.core.registry.Server;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The stored definitions of each server's tools, cached, and kept in step with what upstreams list. */
public final class Definitions {
    private static final Logger LOG = LoggerFactory.getLogger(Definitions.class);

    private final DefinitionStore store;
    private final Revisions revisions;
    private final Executor storeWork;
    private final Memo<String, Map<String, Definition>> byServer = new Memo<>(10_000);
    private final Set<String> full = ConcurrentHashMap.newKeySet();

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
            News news = new News(server, listed, known);
            if (news.leftOut > 0 && full.add(server.name())) {
                LOG.warn(
                        "'{}' has listed over {} of tool definitions, so {} new or changed ones are left out. Name those you need under 'tools'",
                        server.name(),
                        Units.formatBytes(News.MAX_BYTES_PER_SERVER),
                        news.leftOut);
            }
            return news.definitions.isEmpty()
                    ? completedFuture(known)
                    : CompletableFuture.runAsync(() -> save(server, listed), storeWork)
                            .thenCompose(saved -> revisions.catchUp())
                            .thenCompose(caughtUp -> of(server))
                            .thenApply(stored -> flagChanges(server, news, stored));
        });
    }

    /** Compares again in the transaction, or this listing could overwrite the caution that another has just brought. */
    private void save(Server server, Map<String, JsonNode> listed) {
        store.atomically(() ->
                store.save(server.name(), new News(server, listed, read(store, server.name())).definitions));
    }

    private static Map<String, Definition> flagChanges(Server server, News news, Map<String, Definition> stored) {
        news.definitions.stream()
                .map(each -> stored.get(each.tool()))
                .filter(definition ->
                        definition != null && !definition.changedFields().isEmpty())
                .forEach(definition -> LOG.warn(
                        "'{}' has changed the definition of '{}'. Clients get the recorded one until a manager accepts the"
                                + " change; see: sluice tools list {}",
                        server.name(),
                        definition.name(),
                        server.name()));
        return stored;
    }
}
