package dev.sluice.snowflake.setup;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Server;
import dev.sluice.snowflake.account.ObjectName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a server needs in its account.
 *
 * @param integration null if users do not consent at Snowflake
 * @param grantTo the roles that people have already
 */
public record Blueprint(
        ObjectName server,
        ObjectName role,
        ObjectName warehouse,
        @Nullable ObjectName integration,
        List<ObjectName> grantTo,
        List<ObjectName> users,
        List<DeclaredTool> tools,
        @Nullable Monitor monitor,
        @Nullable NetworkRule networkRule) {

    /** Snowflake's OAuth blocks these unless an account says otherwise. */
    public static final Set<String> BLOCKED_ROLES =
            Set.of("ACCOUNTADMIN", "SECURITYADMIN", "ORGADMIN", "GLOBALORGADMIN");

    private static final Set<String> OTHER_ADMIN_ROLES = Set.of("SYSADMIN", "USERADMIN");
    private static final int MOST_TOOLS = 50;

    /** Suspends the warehouse once it has used this many credits in a calendar month. */
    public record Monitor(ObjectName name, int credits) {}

    static Blueprint read(
            Section side, JsonNode writtenTools, Server server, ObjectName name, @Nullable ObjectName integration) {
        ObjectName warehouse = side.get("warehouse", ObjectName::parse);
        if (integration == null && side.has("network_rule")) {
            throw side.error(
                    "network_rule",
                    "is attached to the OAuth integration, so it needs auth of type oauth at Snowflake");
        }
        ObjectName role = side.get("role", Blueprint::ownRole, SnowflakeSide.defaultName(server));
        List<ObjectName> grantTo =
                side.list("grant_to", Blueprint::teamRole).stream().distinct().toList();
        if (grantTo.contains(role)) {
            throw side.error(
                    "grant_to",
                    "has %s, which is the server's own role and cannot be granted to itself".formatted(role));
        }
        return new Blueprint(
                name,
                role,
                warehouse,
                integration,
                grantTo,
                side.list("users", ObjectName::parse).stream().distinct().toList(),
                tools(side, writtenTools, warehouse),
                side.findSection(
                                "resource_monitor",
                                monitor -> new Monitor(
                                        monitor.get(
                                                "name",
                                                ObjectName::parse,
                                                ObjectName.of(warehouse.last() + "_MONITOR")),
                                        monitor.get("credits", Values.between(1, 1_000_000_000))))
                        .orElse(null),
                side.findSection("network_rule", rule -> NetworkRule.read(rule, name, requireNonNull(integration)))
                        .orElse(null));
    }

    /** Read back from its text, so that its numbers compare equal to those that an account reports. */
    public JsonNode specification() {
        ObjectNode specification = Json.object();
        tools.forEach(tool -> specification.withArrayProperty("tools").add(tool.entry()));
        return Json.MAPPER.readTree(specification.toString());
    }

    private static List<DeclaredTool> tools(Section side, JsonNode written, ObjectName warehouse) {
        if (!side.has("tools")) {
            throw side.missing("tools");
        }
        if (!written.isArray() || written.isEmpty()) {
            throw side.error("tools", "must be a list of tools, as in [{name: run_sql, type: SYSTEM_EXECUTE_SQL}]");
        }
        if (written.size() > MOST_TOOLS) {
            throw side.error(
                    "tools",
                    "has %d tools, and Snowflake allows a server %d; make it two servers"
                            .formatted(written.size(), MOST_TOOLS));
        }
        Map<String, DeclaredTool> tools = new LinkedHashMap<>();
        for (JsonNode entry : written) {
            List<String> path = new ArrayList<>(side.error("tools", "").path());
            path.add(Integer.toString(tools.size()));
            try {
                DeclaredTool tool = ToolReader.read(entry, warehouse);
                if (tools.put(tool.name(), tool) != null) {
                    throw new ConfigException(List.of("name"), "is here twice");
                }
            } catch (ConfigException e) {
                path.addAll(e.path());
                throw new ConfigException(path, e.complaint());
            }
        }
        return List.copyOf(tools.values());
    }

    static boolean isAdmin(ObjectName role) {
        return BLOCKED_ROLES.contains(role.last()) || OTHER_ADMIN_ROLES.contains(role.last());
    }

    private static ObjectName ownRole(String written) {
        ObjectName role = teamRole(written);
        if (isAdmin(role)) {
            throw adminRole(role);
        }
        return role;
    }

    private static ObjectName teamRole(String written) {
        ObjectName role = ObjectName.parse(written);
        if (BLOCKED_ROLES.contains(role.last())) {
            throw adminRole(role);
        }
        if (role.last().equals("PUBLIC")) {
            throw new IllegalArgumentException(
                    "PUBLIC would open the server to every user of the account; name a role");
        }
        return role;
    }

    private static IllegalArgumentException adminRole(ObjectName role) {
        return new IllegalArgumentException(
                "%s is an admin role, which no agent should hold; name another".formatted(role));
    }
}
