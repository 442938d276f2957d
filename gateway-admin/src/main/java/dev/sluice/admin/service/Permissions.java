package dev.sluice.admin.service;

import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.registry.Access;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.function.Function;

/** What one member may do under one snapshot of the configuration. An admin may do all that a manager may. */
public final class Permissions {
    private final Registry registry;
    private final Member member;

    /** Teams are looked up afresh, since the member may have been made under an earlier snapshot. */
    public Permissions(Registry registry, Member member) {
        this.registry = registry;
        this.member = registry.directory().member(member.caller());
    }

    public boolean isAmong(Principals principals) {
        return principals.include(member);
    }

    public boolean isAdmin() {
        return isAmong(registry.directory().admins());
    }

    public boolean manages(String server) {
        return isAdmin() || holds(server, Access::managers);
    }

    public boolean sees(String server) {
        return manages(server) || holds(server, Access::users) || holds(server, Access::approvers);
    }

    public void requireAdmin() {
        if (!isAdmin()) {
            throw AdminException.forbidden("Only an admin may do this.");
        }
    }

    /** To somebody with no role on it, a server does not exist. */
    public Server visibleServer(String name) {
        return registry.server(name)
                .filter(server -> sees(name))
                .orElseThrow(() -> AdminException.notFound("server", name));
    }

    public Server managedServer(String name) {
        Server server = visibleServer(name);
        if (!manages(name)) {
            throw AdminException.forbidden("Only an admin or a manager of '%s' may do this.".formatted(name));
        }
        return server;
    }

    public Server administeredServer(String name) {
        Server server = visibleServer(name);
        requireAdmin();
        return server;
    }

    private boolean holds(String server, Function<Access, Principals> role) {
        return registry.server(server)
                .map(Server::access)
                .map(role)
                .filter(this::isAmong)
                .isPresent();
    }
}
