package dev.sluice.admin.users;

import dev.sluice.admin.api.Replies;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.auth.grant.SignedInClients;
import dev.sluice.auth.session.SignInLinks;
import dev.sluice.auth.user.Profile;
import dev.sluice.auth.user.Users;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Everybody looks after their own signed-in clients. The rest is for admins. */
public final class UserService {
    private final Supplier<Registry> registry;
    private final UserStore names;
    private final Users users;
    private final SignedInClients clients;
    private final SignInLinks links;
    private final Belongings belongings;
    private final ActivityLog activity;

    /** A user, with the groups and teams that count now. */
    public record Listed(Profile profile, Set<String> groups, Set<String> teams) {
        public String name() {
            return profile.user().name();
        }
    }

    public UserService(
            Supplier<Registry> registry,
            UserStore names,
            Users users,
            SignedInClients clients,
            SignInLinks links,
            Belongings belongings,
            ActivityLog activity) {
        this.registry = registry;
        this.names = names;
        this.users = users;
        this.clients = clients;
        this.links = links;
        this.belongings = belongings;
        this.activity = activity;
    }

    public List<Listed> list(Member member) {
        requireAdmin(member);
        return list();
    }

    public Listed get(Member member, String name) {
        return listed(selfOrAnybody(member, name));
    }

    public Listed deactivate(Member member, String name) {
        requireAdmin(member);
        if (knownOrConfigured(name).id().equals(member.user().id())) {
            throw AdminException.conflict("You would lock yourself out. Ask another admin, or use the command line.");
        }
        return deactivate(Actor.of(member), name);
    }

    public Listed reactivate(Member member, String name) {
        requireAdmin(member);
        return reactivate(Actor.of(member), name);
    }

    /** Oldest first. */
    public List<ClientGrant> clients(Member member, String name) {
        return clients.list(selfOrAnybody(member, name));
    }

    public void revokeClient(Member member, String name, String id) {
        User user = selfOrAnybody(member, name);
        Consumer<ClientGrant> record = grant -> activity.record(
                Actor.of(member), new Activity("client.revoke", user.name(), grant.server(), json(grant), null));
        if (clients.revoke(user, id, record).isEmpty()) {
            throw AdminException.notFound("signed-in client", id);
        }
    }

    /** People and accounts, by name. */
    public List<Listed> list() {
        return users.list().stream().map(this::listed).toList();
    }

    /** Deactivating somebody who is deactivated changes nothing. */
    public Listed deactivate(Actor actor, String name) {
        User user = knownOrConfigured(name);
        users.deactivate(
                user,
                () -> activity.record(
                        actor, new Activity("user.deactivate", user.name(), null, null, belongings.end(user, actor))));
        return listed(user);
    }

    public Listed reactivate(Actor actor, String name) {
        User user = known(name);
        users.reactivate(
                user, () -> activity.record(actor, new Activity("user.reactivate", user.name(), null, null, null)));
        return listed(user);
    }

    /** For the command line alone: with a link in an approver's name, an admin could approve their own call. */
    public URI link(Actor actor, String name, Duration lifetime) {
        return activity.atomically(() -> {
            User user = names.named(parse(name));
            if (listed(user).profile().objection().isPresent()) {
                throw AdminException.conflict("%s is kept out. Reactivate them first.".formatted(user.name()));
            }
            JsonNode after = Json.object().put("lifetime_seconds", lifetime.toSeconds());
            activity.record(actor, new Activity("user.link", user.name(), null, null, after));
            return links.oneUse(user, lifetime);
        });
    }

    /** For the command line alone, as a link is: whoever next signs in with the address becomes this user. */
    public Listed untie(Actor actor, String name) {
        return activity.atomically(() -> {
            User user = known(name);
            JsonNode before = Json.object().put("issuer", listed(user).profile().issuer());
            if (!users.untie(user)) {
                throw AdminException.conflict("%s is not tied to an identity provider.".formatted(user.name()));
            }
            activity.record(actor, new Activity("user.untie", user.name(), null, before, null));
            return listed(user);
        });
    }

    static ObjectNode json(ClientGrant grant) {
        return Json.object()
                .put("id", grant.id())
                .put("client_id", grant.clientId())
                .put("client_name", grant.clientName())
                .put("server", grant.server())
                .put("created_at", Replies.time(grant.createdAt()))
                .put("refreshed_at", Replies.time(grant.refreshedAt()))
                .put("expires_at", Replies.time(grant.expiresAt()));
    }

    private Listed listed(User user) {
        return listed(users.find(user).orElseThrow());
    }

    private Listed listed(Profile profile) {
        Caller caller = new Caller(profile.user(), users.groups(profile), Scope.MCP, "");
        return new Listed(
                profile,
                caller.idpGroups(),
                registry.get().directory().member(caller).teams());
    }

    private User selfOrAnybody(Member member, String name) {
        if (name.equals("me") || name.equalsIgnoreCase(member.user().name())) {
            return member.user();
        }
        requireAdmin(member);
        return known(name);
    }

    /** A misspelt name would end nothing, and look as if it had. An account may have left the configuration. */
    private User known(String name) {
        return names.findByName(name)
                .or(() -> names.findByName(parse(name)))
                .orElseThrow(() -> AdminException.notFound("user", name));
    }

    /** Somebody may leave before their first call, while the configuration still lets them in. */
    private User knownOrConfigured(String name) {
        if (names.findByName(name).isEmpty()) {
            Registry current = registry.get();
            Member unseen = current.directory().member(new Caller(new User("", parse(name)), Set.of(), Scope.MCP, ""));
            Permissions may = new Permissions(current, unseen);
            if (!unseen.teams().isEmpty()
                    || may.isAdmin()
                    || current.mounts().stream()
                            .anyMatch(mount -> may.sees(mount.name()) || may.isAmong(mount.users()))) {
                return names.named(unseen.user().name());
            }
        }
        return known(name);
    }

    private String parse(String name) {
        try {
            return registry.get().directory().userName(name);
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid("user: " + e.getMessage());
        }
    }

    private void requireAdmin(Member member) {
        new Permissions(registry.get(), member).requireAdmin();
    }
}
