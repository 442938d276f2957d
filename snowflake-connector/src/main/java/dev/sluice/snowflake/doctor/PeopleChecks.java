package dev.sluice.snowflake.doctor;

import dev.sluice.core.json.Json;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.Privilege;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.setup.Blueprint;
import dev.sluice.snowflake.setup.Comparison;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The users of a server, and the roles that their sessions get. */
record PeopleChecks(Viewpoint view, Server server) {
    private static final int MOST_USERS = 200;

    void blockedRole(Findings findings) {
        if (!SnowflakeSide.consentsAtSnowflake(server)) {
            findings.note("Users of this server do not consent at Snowflake.");
            return;
        }
        if (!view.seesAll()) {
            throw new Findings.CannotTell(Viewpoint.NEEDS_ADMIN);
        }
        ObjectName integration = view.integration();
        SqlRow properties = view.integrationProperties().orElseThrow(() -> view.unseen("Integration " + integration));
        if (askedRole().isEmpty()) {
            users().forEach((user, found) -> {
                if (Blueprint.BLOCKED_ROLES.contains(found.get("DEFAULT_ROLE"))) {
                    findings.fault(
                            "The default role of %s is %s, which OAuth blocks; change it, or set auth.role."
                                    .formatted(user, found.get("DEFAULT_ROLE")),
                            Comparison.setDefault(user, "ROLE", suggested(Blueprint::role, "<role>")));
                }
            });
        }
        Set<String> roles = roles().stream().map(ObjectName::last).collect(Collectors.toCollection(TreeSet::new));
        roles.removeAll(Blueprint.BLOCKED_ROLES);
        List<String> blocked = properties.list("BLOCKED_ROLES_LIST");
        List<String> allowed = properties.list("ALLOWED_ROLES_LIST");
        for (String role : roles) {
            if (blocked.contains(role)) {
                findings.fault(
                        "Integration %s blocks role %s.".formatted(integration, role),
                        setList(
                                integration,
                                "BLOCKED",
                                blocked.stream()
                                        .filter(other ->
                                                !roles.contains(other) && !Blueprint.BLOCKED_ROLES.contains(other))));
            } else if (!allowed.isEmpty() && !allowed.contains(role)) {
                findings.fault(
                        "Role %s is not among those that integration %s allows.".formatted(role, integration),
                        setList(
                                integration,
                                "ALLOWED",
                                Stream.concat(allowed.stream(), roles.stream()).distinct()));
            }
        }
    }

    void defaults(Findings findings) {
        Map<ObjectName, SqlRow> users = users();
        users.forEach((user, found) -> {
            if (found.get("DEFAULT_ROLE").isEmpty() && askedRole().isEmpty()) {
                findings.fault(
                        user + " has no default role.",
                        Comparison.setDefault(user, "ROLE", suggested(Blueprint::role, "<role>")));
            }
            if (found.get("DEFAULT_WAREHOUSE").isEmpty()) {
                findings.fault(
                        user + " has no default warehouse.",
                        Comparison.setDefault(user, "WAREHOUSE", suggested(Blueprint::warehouse, "<warehouse>")));
            }
        });
        if (users.isEmpty()) {
            throw nobody();
        }
        findings.note("Users looked at: %d.".formatted(users.size()));
    }

    /** Those that sessions start with, and the one that the file makes. */
    Set<ObjectName> roles() {
        Set<ObjectName> roles = new LinkedHashSet<>();
        Optional.ofNullable(view.login().role())
                .map(ObjectName::of)
                .or(() -> askedRole().filter(role -> view.seesAll()))
                .ifPresentOrElse(roles::add, () -> roles.addAll(defaultsOf("DEFAULT_ROLE")));
        view.blueprint().filter(blueprint -> view.seesAll()).ifPresent(blueprint -> roles.add(blueprint.role()));
        if (roles.isEmpty()) {
            throw nobody();
        }
        return roles;
    }

    List<ObjectName> defaultsOf(String property) {
        return users().values().stream()
                .filter(found -> !found.get(property).isEmpty())
                .map(found -> found.name(property))
                .distinct()
                .toList();
    }

    private Map<ObjectName, SqlRow> users() {
        Map<ObjectName, SqlRow> users = new LinkedHashMap<>();
        names().distinct()
                .limit(MOST_USERS)
                .forEach(user -> view.account().properties("USER", user).ifPresent(found -> users.put(user, found)));
        return users;
    }

    private Stream<ObjectName> names() {
        if (!view.seesAll()) {
            return Stream.ofNullable(view.login().user()).map(ObjectName::of);
        }
        List<ObjectName> roles = view.blueprint()
                .map(blueprint -> Stream.concat(Stream.of(blueprint.role()), blueprint.grantTo().stream())
                        .toList())
                .orElseGet(() -> view.account().holders(Privilege.usage("MCP SERVER", view.server())));
        return Stream.concat(
                view.blueprint().stream().flatMap(blueprint -> blueprint.users().stream()),
                roles.stream()
                        .filter(role -> !Blueprint.BLOCKED_ROLES.contains(role.last()))
                        .flatMap(role -> view.account().grantees("USER", role).stream()));
    }

    private Optional<ObjectName> askedRole() {
        return server.auth() instanceof OAuthSettings oauth
                ? Optional.ofNullable(server.connector()
                                .login(Json.object().put("scope", String.join(" ", oauth.scopes())))
                                .role())
                        .map(ObjectName::of)
                : Optional.empty();
    }

    private String suggested(Function<Blueprint, ObjectName> part, String placeholder) {
        return view.blueprint().map(part).map(ObjectName::toString).orElse(placeholder);
    }

    private Findings.CannotTell nobody() {
        return new Findings.CannotTell(
                view.seesAll()
                        ? "No user has a role for this server."
                        : "No user is connected. " + Viewpoint.NEEDS_ADMIN);
    }

    private static String setList(ObjectName integration, String kind, Stream<String> roles) {
        return "ALTER SECURITY INTEGRATION %s SET %s_ROLES_LIST = (%s)"
                .formatted(integration, kind, roles.map(ObjectName::literal).collect(Collectors.joining(", ")));
    }
}
