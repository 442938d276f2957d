package dev.sluice.core.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.Units;
import dev.sluice.core.registry.Server;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The stored definitions of each server's tools, cached, and kept in step with what upstreams list. */
public final class Definitions {
    private static final Logger LOG = LoggerFactory.getLogger(Definitions.class);

    /** Bounds what an upstream that keeps inventing tools can make Sluice store. */
    private static final int MAX_BYTES_PER_SERVER = 5 << 20;

    private static final int LEAST_BYTES = 1 << 10;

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
        long room = MAX_BYTES_PER_SERVER
                - known.values().stream()
                        .mapToLong(each -> weight(each.stored()))
                        .sum();
        int leftOut = 0;
        for (Map.Entry<String, JsonNode> tool : listed.entrySet()) {
            Definition before = known.get(tool.getKey());
            StoredDefinition next = next(server, tool.getKey(), before, tool.getValue());
            long growth = next == null ? 0 : weight(next) - (before == null ? 0 : weight(before.stored()));
            if (next != null && (growth <= Math.max(0, room) || server.tools().isNamed(next.tool()))) {
                news.add(next);
                room -= growth;
            } else if (next != null) {
                leftOut++;
            }
        }
        if (leftOut > 0) {
            LOG.warn(
                    "'{}' has listed over {} of tool definitions, so {} new or changed ones are left out. Name those you need under 'tools'",
                    server.name(),
                    Units.formatBytes(MAX_BYTES_PER_SERVER),
                    leftOut);
        }
        return news;
    }

    /** Null if there is nothing to store. */
    private static @Nullable StoredDefinition next(
            Server server, String name, @Nullable Definition before, JsonNode listed) {
        boolean on = server.tools().of(name).enabled();
        if (before == null) {
            return new StoredDefinition(name, listed.toString(), on ? listed.toString() : null);
        }
        String changed = before.changedTo(listed);
        if (changed == null && (before.isRecorded() || !on)) {
            return null;
        }
        if (changed != null
                && (before.isRecorded() || on)
                && !before.served().tree().equals(listed)) {
            LOG.warn(
                    "'{}' has changed the definition of '{}'. Clients get the recorded one until a manager accepts the"
                            + " change; see: sluice tools list {}",
                    server.name(),
                    name,
                    server.name());
        }
        // Whoever switched the tool on saw the definition from before this listing.
        String reviewed = before.stored().latest();
        return new StoredDefinition(name, requireNonNullElse(changed, reviewed), on ? reviewed : null);
    }

    private static long weight(StoredDefinition definition) {
        return Math.max(LEAST_BYTES, definition.latest().length());
    }
}
