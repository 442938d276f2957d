package dev.sluice.admin.connections;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.connector.Remnant;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Connection;
import dev.sluice.core.vault.ConnectionStore;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.Overrides;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lists and ends what users have consented to. */
public final class ConnectionService {
    private final Supplier<Registry> registry;
    private final ConnectionStore connections;
    private final Overrides overrides;
    private final UserStore users;
    private final ActivityLog activity;
    private final InstantSource clock;

    /** What a revocation ended, and what is left of that at the upstream. */
    public record Ended(List<Connection> connections, List<String> overrides, Remnant remnant) {}

    public ConnectionService(
            Supplier<Registry> registry,
            ConnectionStore connections,
            Overrides overrides,
            UserStore users,
            ActivityLog activity,
            InstantSource clock) {
        this.registry = registry;
        this.connections = connections;
        this.overrides = overrides;
        this.users = users;
        this.activity = activity;
        this.clock = clock;
    }

    public Slice<Connection> own(Member member, Paging paging) {
        return paging.byKey(connections.of(member.user().id()), Connection::server);
    }

    /** Whether a manager has given the member a credential that is used instead of a connection. */
    public boolean isOverridden(Member member, Server server) {
        return overrides.find(member.user(), server).isPresent();
    }

    public Slice<Connection> to(Member member, String server, Paging paging) {
        may(member).managedServer(server);
        return paging.byKey(
                connections.to(server), connection -> connection.user().name());
    }

    /** Needs no role: somebody who has lost access can still take their consent back. */
    public Ended disconnect(Member member, String server) {
        return end(member, member.user(), server).orElseThrow(() -> AdminException.notFound("connection to", server));
    }

    public Ended disconnect(Member admin, String server, String written) {
        may(admin).administeredServer(server);
        String email = UserNames.parse(registry.get(), written);
        return users.findByName(email)
                .flatMap(user -> end(admin, user, server))
                .orElseThrow(() -> AdminException.notFound("connection of", email));
    }

    /** Ends every grant and override of the server, and every token that a replica holds for it. */
    public Ended revokeAll(Member admin, String name) {
        Server server = may(admin).administeredServer(name);
        return activity.logged(
                Actor.of(admin),
                () -> {
                    List<String> overridden = overrides.revokeAll(server);
                    List<Connection> ended = connections.endAll(name, clock.instant());
                    return new Ended(ended, overridden, remnant(name, ended));
                },
                ended -> new Activity("credentials.revoke", name, name, ConnectionJson.names(ended), null));
    }

    private Optional<Ended> end(Member actor, User user, String server) {
        return activity.logged(
                        Actor.of(actor),
                        () -> connections.end(new GrantKey(user.id(), server)),
                        ended -> ended.map(ConnectionJson::of)
                                .map(before -> new Activity("connection.delete", user.name(), server, before, null))
                                .orElse(null))
                .map(ended -> new Ended(List.of(ended), List.of(), remnant(server, List.of(ended))));
    }

    private Remnant remnant(String server, List<Connection> ended) {
        return registry.get()
                .server(server)
                .map(Server::connector)
                .orElse(Connector.GENERIC)
                .remnant(ended.stream().map(Connection::login).toList());
    }

    private Permissions may(Member member) {
        return new Permissions(registry.get(), member);
    }
}
