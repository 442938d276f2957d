package dev.sluice.admin.pauses;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.registry.VirtualServer;
import dev.sluice.policy.approval.ApprovalQueue;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** A server's managers may stop it, since in an incident sooner is better. Only admins resume, or stop a user or a virtual server. */
public final class PauseService {
    private static final int MAX_REASON = 500;

    private final Supplier<Registry> registry;
    private final PauseStore store;
    private final DefinitionStore definitions;
    private final ApprovalQueue approvals;
    private final ActivityLog activity;
    private final InstantSource clock;

    public PauseService(
            Supplier<Registry> registry,
            PauseStore store,
            DefinitionStore definitions,
            ApprovalQueue approvals,
            ActivityLog activity,
            InstantSource clock) {
        this.registry = registry;
        this.store = store;
        this.definitions = definitions;
        this.approvals = approvals;
        this.activity = activity;
        this.clock = clock;
    }

    public List<PauseStore.Entry> list(Member member) {
        Permissions may = new Permissions(registry.get(), member);
        return store.all().stream()
                .filter(entry -> may.isAdmin()
                        || (entry.pause().server() != null
                                && may.manages(entry.pause().server())))
                .toList();
    }

    public PauseStore.Entry pause(Member member, Pause written, String reason) {
        Permissions may = new Permissions(registry.get(), member);
        if (written.server() == null) {
            may.requireAdmin();
        } else if (!may.isAdmin() || registry.get().mount(written.server()).isEmpty()) {
            may.managedServer(written.server());
        }
        return pause(Actor.of(member), written, reason);
    }

    public Pause resume(Member member, Pause written) {
        new Permissions(registry.get(), member).requireAdmin();
        return resume(Actor.of(member), written);
    }

    /** Pausing what is paused changes nothing. */
    public PauseStore.Entry pause(Actor actor, Pause written, String reason) {
        PauseStore.Entry entry =
                new PauseStore.Entry(resolve(written), actor.name(), clock.instant(), Excerpt.of(reason, MAX_REASON));
        Pause pause = entry.pause();
        return activity.atomically(() -> {
            int voided = approvals.revokeUnder(pause, actor.name(), "Paused.");
            if (store.add(entry)) {
                activity.record(
                        actor,
                        new Activity(
                                "pause.create",
                                pause.describe(),
                                pause.server(),
                                null,
                                json(pause).put("reason", entry.reason()).put("grants_voided", voided)));
            }
            return entry;
        });
    }

    /** What was paused may have left the configuration since, so the words are tried as they are first. */
    public Pause resume(Actor actor, Pause written) {
        return activity.atomically(() -> {
            List<Pause> inForce =
                    store.all().stream().map(PauseStore.Entry::pause).toList();
            Pause pause = inForce.contains(written) ? written : resolve(written);
            if (!store.remove(pause)) {
                throw new AdminException(
                        404,
                        "There is no pause of %s. %s"
                                .formatted(
                                        pause.describe(),
                                        inForce.isEmpty()
                                                ? "Nothing is paused."
                                                : inForce.stream()
                                                        .map(Pause::describe)
                                                        .collect(Collectors.joining("; ", "Paused: ", "."))));
            }
            activity.record(actor, new Activity("pause.delete", pause.describe(), pause.server(), json(pause), null));
            return pause;
        });
    }

    static ObjectNode json(Pause pause) {
        return Json.object()
                .put("server", pause.server())
                .put("tool", pause.tool())
                .put("user", pause.user());
    }

    /** A misspelt name would stop nothing, and look as if it had. A tool may be written as {@code server/tool}, or by its alias. */
    private Pause resolve(Pause written) {
        Registry current = registry.get();
        Map<String, Mount> mounts = current.mounts().stream().collect(Collectors.toMap(Mount::name, mount -> mount));
        String server = written.server();
        String tool = written.tool();
        if (server == null
                && tool != null
                && tool.contains("/")
                && mounts.containsKey(tool.substring(0, tool.indexOf('/')))) {
            return resolve(new Pause(
                    tool.substring(0, tool.indexOf('/')), tool.substring(tool.indexOf('/') + 1), written.user()));
        }
        try {
            Mount mount =
                    server == null ? null : Values.reference("server", mounts).apply(server);
            Map<String, String> tools =
                    toolsOf(mount == null ? current.servers().values() : mount.sources());
            if (mount instanceof VirtualServer virtual) {
                virtual.routes()
                        .forEach(
                                (name, route) -> tools.put(name, route.setting().name()));
            }
            return new Pause(
                    server,
                    tool == null ? null : Values.reference("tool", tools).apply(tool),
                    written.user() == null ? null : current.directory().userName(written.user()));
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private Map<String, String> toolsOf(Collection<Server> servers) {
        Map<String, String> upstreamNames = new TreeMap<>();
        for (Server server : servers) {
            definitions.definitions(server.name()).forEach(listed -> upstreamNames.put(listed.tool(), listed.tool()));
            for (ToolSetting setting : server.tools().named()) {
                upstreamNames.put(setting.name(), setting.name());
                upstreamNames.putIfAbsent(setting.exposedName(), setting.name());
            }
        }
        return upstreamNames;
    }
}
