package dev.sluice.admin.tools;

import dev.sluice.admin.config.Documents;
import dev.sluice.admin.config.Entry;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.service.Versions;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.call.Visit;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.Spelling;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.vault.NotConnectedException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A server's tools, for its managers. */
public final class ToolService {
    private final Supplier<Registry> registry;
    private final EntryService entries;
    private final Acceptance acceptance;
    private final ToolLists upstream;
    private final Revisions revisions;

    /** The definition is null for a tool that is configured, and that the upstream has not been seen to list. */
    public record Listed(ToolSetting setting, @Nullable Definition definition, List<ToolFlag> flags) {}

    /** The version names what was shown, for accepting. */
    public record Review(List<String> changedFields, List<String> diff, String version) {}

    public ToolService(
            Supplier<Registry> registry,
            EntryService entries,
            Acceptance acceptance,
            ToolLists upstream,
            Revisions revisions) {
        this.registry = registry;
        this.entries = entries;
        this.acceptance = acceptance;
        this.upstream = upstream;
        this.revisions = revisions;
    }

    /** As the upstream last listed them, on or off. */
    public Slice<Listed> list(Member member, String name, Paging paging) {
        Server server = managed(member, name);
        Map<String, Definition> known = known(server);
        Map<String, List<ToolFlag>> flags = ToolFlag.of(server, known.isEmpty() ? null : known).stream()
                .collect(Collectors.groupingBy(ToolFlag::tool));
        return paging.byKey(
                names(server, known).stream()
                        .map(tool -> new Listed(
                                server.tools().of(tool), known.get(tool), flags.getOrDefault(tool, List.of())))
                        .toList(),
                listed -> listed.setting().name());
    }

    /** Asks the upstream, with the member's own credential. */
    public void refresh(Member member, String name) {
        long revision = revisions.known();
        Registry snapshot = registry.get();
        Server server = new Permissions(snapshot, member).managedServer(name);
        try {
            Futures.await(upstream.all(new Visit(snapshot, server, member, revision)));
        } catch (NotConnectedException e) {
            throw AdminException.conflict("'%s' lists its tools for a person's own login. Connect first, at %s"
                    .formatted(
                            name,
                            snapshot.publicUrl().connect(name, member.user().id())));
        }
    }

    /** Applies a merge patch to the settings of each tool named, all or none. */
    public Entry edit(Member member, String name, @Nullable String version, Map<String, ? extends JsonNode> patches) {
        Server server = managed(member, name);
        Map<String, Definition> known = known(server);
        Set<String> names = names(server, known);
        return entries.edit(member, EntryKinds.SERVERS, name, version, settings -> {
            ObjectNode tools = Json.object();
            patches.forEach((tool, patch) -> {
                if (!known.isEmpty() && !names.contains(tool)) {
                    throw AdminException.invalid("'%s' has no tool '%s'; %s"
                            .formatted(name, Excerpt.of(tool, 80), Spelling.suggest(tool, names)));
                }
                // Naming a tool switches it on, which describing it should not.
                ObjectNode change = tools.putObject(tool)
                        .put("enabled", server.tools().of(tool).enabled());
                patch.forEachEntry(change::set);
            });
            return Documents.patched(settings, Json.object().set("tools", tools));
        });
    }

    public Review review(Member member, String server, String tool) {
        Definition definition = definition(managed(member, server), tool);
        return new Review(definition.changedFields(), DefinitionDiff.of(definition.stored()), version(definition));
    }

    /** Works on a server of the file too. */
    public void accept(Member member, String server, String tool, @Nullable String version) {
        Definition definition = definition(managed(member, server), tool);
        Versions.require(version(definition), version);
        if (definition.changedFields().contains("annotations") && !new Permissions(registry.get(), member).isAdmin()) {
            throw AdminException.forbidden(
                    "Annotations decide which calls are held, so only an admin may accept a change to them.");
        }
        if (!definition.changedFields().isEmpty()
                && !acceptance.accept(Actor.of(member), server, definition.stored())) {
            throw new AdminException(412, "The definition has just changed again. Review it once more.");
        }
    }

    private Server managed(Member member, String name) {
        return new Permissions(registry.get(), member).managedServer(name);
    }

    private Map<String, Definition> known(Server server) {
        return Definitions.read(acceptance.definitions(), server.name());
    }

    private Definition definition(Server server, String tool) {
        return Optional.ofNullable(known(server).get(tool)).orElseThrow(() -> AdminException.notFound("tool", tool));
    }

    private static Set<String> names(Server server, Map<String, Definition> known) {
        Set<String> names = new LinkedHashSet<>(known.keySet());
        server.tools().named().forEach(setting -> names.add(setting.name()));
        return names;
    }

    private static String version(Definition definition) {
        return Digests.sha256(definition.stored().latest());
    }
}
