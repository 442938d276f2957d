package dev.sluice.admin.connections;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.service.Versions;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.StandingAuth;
import dev.sluice.core.vault.Overrides;
import dev.sluice.core.vault.StoredOverride;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Lets a server's managers give callers credentials of their own. No secret is ever read back. */
public final class OverrideService {
    private final Supplier<Registry> registry;
    private final Overrides overrides;
    private final UserStore users;
    private final ActivityLog activity;

    /** One that the server's entry declares has no version and no time. */
    public record Summary(
            String user,
            String type,
            Login login,
            boolean revoked,
            @Nullable String version,
            @Nullable Instant setAt) {
        static Summary of(StoredOverride stored) {
            return new Summary(
                    stored.user().name(), stored.type(), stored.login(), false, stored.version(), stored.setAt());
        }
    }

    public OverrideService(Supplier<Registry> registry, Overrides overrides, UserStore users, ActivityLog activity) {
        this.registry = registry;
        this.overrides = overrides;
        this.users = users;
        this.activity = activity;
    }

    /** A declared one hides a stored one of the same user, as it does on the call path. */
    public Slice<Summary> list(Member manager, String name, Paging paging) {
        Server server = managed(manager, name);
        Predicate<StandingAuth> revoked = overrides.revokedOn(server);
        Map<String, Summary> all = new HashMap<>();
        overrides.stored(server).forEach(stored -> all.put(stored.user().name(), Summary.of(stored)));
        server.overrides()
                .forEach((user, auth) ->
                        all.put(user, new Summary(user, auth.type(), auth.login(), revoked.test(auth), null, null)));
        return paging.byKey(all.values(), Summary::user);
    }

    public Summary put(Member manager, String name, String written, JsonNode entry, @Nullable String version) {
        Server server = managed(manager, name);
        String userName = undeclared(server, written);
        // Reading a key takes too long for a transaction that every other write waits for.
        Overrides.Checked checked = Overrides.Checked.of(server, entry);
        return activity.atomically(() -> {
            User user = users.named(userName);
            Optional<Summary> before = overrides.stored(user, server).map(Summary::of);
            Versions.require(before.map(Summary::version).orElse(null), version);
            Summary after = Summary.of(overrides.put(user, checked));
            activity.record(
                    Actor.of(manager),
                    new Activity(
                            before.isPresent() ? "override.update" : "override.create",
                            userName,
                            name,
                            before.map(ConnectionJson::of).orElse(null),
                            ConnectionJson.of(after)));
            return after;
        });
    }

    public void remove(Member manager, String name, String written) {
        Server server = managed(manager, name);
        String userName = undeclared(server, written);
        activity.logged(
                Actor.of(manager),
                () -> {
                    StoredOverride stored = users.findByName(userName)
                            .flatMap(user -> overrides.stored(user, server))
                            .orElseThrow(() -> AdminException.notFound("override for", userName));
                    overrides.remove(stored.user(), server);
                    return Summary.of(stored);
                },
                before -> new Activity("override.delete", userName, name, ConnectionJson.of(before), null));
    }

    private String undeclared(Server server, String written) {
        String userName = UserNames.parse(registry.get(), written);
        if (server.overrides().containsKey(userName)) {
            throw AdminException.conflict(
                    "The override for %s is declared under auth_overrides of '%s'. Change it there."
                            .formatted(userName, server.name()));
        }
        return userName;
    }

    private Server managed(Member member, String name) {
        return new Permissions(registry.get(), member).managedServer(name);
    }
}
