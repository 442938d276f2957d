package dev.sluice.core.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.async.Memo;
import dev.sluice.core.config.Spelling;
import dev.sluice.core.config.Units;
import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.ListKind;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.upstream.UpstreamClient;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * A caller's tools are those that are on for them and that the upstream lists for their credential. A client's
 * {@code tools/list} always asks the upstream; a call relies on the last answer.
 */
public final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
    private static final int MAX_NAME = 256;
    private static final int MAX_ENTRY_BYTES = 512 << 10;

    /** How long a listing vouches that a tool is there, for a client that never lists. */
    private static final Duration PRESENT_FOR = Duration.ofHours(1);

    /** And that it is not, so that wrong names cannot make Sluice list for every call. */
    private static final Duration ABSENT_FOR = Duration.ofSeconds(5);

    private final UpstreamClient upstream;
    private final Definitions definitions;
    private final InstantSource clock;
    private final Memo<Key, Listing> listings = new Memo<>(100_000);
    private final Cache<List<String>, Boolean> warnings =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    /** Callers who share a credential share a listing, if their clients can be asked the same. */
    private record Key(String server, URI url, String ownerId, Login login, Set<Ability> abilities) {
        Key(Target target) {
            this(
                    target.server().name(),
                    target.server().url(),
                    target.credential().owner(),
                    target.credential().login(),
                    target.abilities());
        }
    }

    private record Listing(Set<String> names, Instant at) {}

    public Catalog(UpstreamClient upstream, Definitions definitions, InstantSource clock) {
        this.upstream = upstream;
        this.definitions = definitions;
        this.clock = clock;
    }

    /** All that the upstream lists for this credential now, on or off, in its order. */
    public CompletableFuture<List<Tool>> list(Target target) {
        Server server = target.server();
        return listings.get(new Key(target), any -> false, () -> fetch(target))
                .thenCompose(listing -> definitions
                        .of(server)
                        .thenApply(known -> listing.names().stream()
                                .filter(known::containsKey)
                                .map(name -> new Tool(server.tools().of(name), requireNonNull(known.get(name))))
                                .toList()));
    }

    /** Takes the same steps for a tool that is off as for one that does not exist. */
    public CompletableFuture<Optional<Tool>> find(Target target, Member member, ToolSetting setting) {
        Predicate<Listing> has =
                listing -> setting.isOnFor(member) && listing.names().contains(setting.name());
        return listings.get(
                        new Key(target),
                        listing -> clock.instant()
                                .isBefore(listing.at().plus(has.test(listing) ? PRESENT_FOR : ABSENT_FOR)),
                        () -> fetch(target))
                .thenCompose(listing ->
                        has.test(listing) ? recorded(target.server(), setting) : completedFuture(Optional.empty()));
    }

    private CompletableFuture<Optional<Tool>> recorded(Server server, ToolSetting setting) {
        return definitions
                .of(server)
                .thenCompose(known -> {
                    Definition definition = known.get(setting.name());
                    // Switched on since it was listed.
                    return definition != null && !definition.isRecorded()
                            ? definitions.observe(server, Map.of(setting.name(), definition.latest()))
                            : completedFuture(known);
                })
                .thenApply(
                        known -> Optional.ofNullable(known.get(setting.name())).map(found -> new Tool(setting, found)));
    }

    private CompletableFuture<Listing> fetch(Target target) {
        return upstream.list(target, ListKind.TOOLS).thenCompose(entries -> {
            Map<String, JsonNode> listed = byName(target.server(), entries);
            flagMissing(target, listed.keySet());
            Listing listing = new Listing(new LinkedHashSet<>(listed.keySet()), clock.instant());
            return definitions.observe(target.server(), listed).thenApply(stored -> listing);
        });
    }

    private Map<String, JsonNode> byName(Server server, List<RawJson> entries) {
        Map<String, JsonNode> listed = new LinkedHashMap<>();
        for (RawJson entry : entries) {
            boolean fits = entry.length() <= MAX_ENTRY_BYTES;
            JsonNode tool = fits ? Entries.tidied(entry.tree()) : Json.MAPPER.missingNode();
            String name = fits
                    ? tool.path("name").stringValue("")
                    : requireNonNullElse(entry.get("name").string(), "");
            boolean usable =
                    fits && !name.isEmpty() && name.equals(Excerpt.of(name, MAX_NAME)) && Entries.isValid(tool);
            if ((!usable || listed.putIfAbsent(name, tool) != null) && isFirstWarning("left out", server, name)) {
                LOG.warn(
                        "'{}' lists a tool that is left out, because {}: '{}'",
                        server.name(),
                        usable
                                ? "an earlier one has its name"
                                : fits
                                        ? "its name, its schema or another field is not valid"
                                        : "its definition is over " + Units.formatBytes(MAX_ENTRY_BYTES),
                        Excerpt.of(name, 80));
            }
        }
        return listed;
    }

    /** Clients list often, and the log need not hear it every time. */
    private boolean isFirstWarning(String kind, Server server, String tool) {
        return warnings.asMap().putIfAbsent(List.of(kind, server.name(), Excerpt.cut(tool, MAX_NAME)), true) == null;
    }

    private void flagMissing(Target target, Set<String> listed) {
        for (ToolSetting setting : target.server().tools().named()) {
            if (!listed.contains(setting.name()) && isFirstWarning("missing", target.server(), setting.name())) {
                LOG.warn(
                        "'{}' is configured on '{}', which does not list it for {}; {}",
                        setting.name(),
                        target.server().name(),
                        target.user().name(),
                        Spelling.suggest(setting.name(), listed));
            }
        }
    }
}
