package dev.sluice.snowflake.setup;

import dev.sluice.core.http.PublicUrl;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.Privilege;
import dev.sluice.snowflake.account.SqlRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Compares an account with a blueprint. What it finds only adds and alters, in an order that can be run. */
public final class Comparison {
    private static final String CORTEX_ROLE = "CORTEX_USER";

    private final List<Amendment> found = new ArrayList<>();
    private final Blueprint wanted;
    private final Inventory account;

    private Comparison(Blueprint wanted, Inventory account) {
        this.wanted = wanted;
        this.account = account;
    }

    public static List<Amendment> of(Blueprint wanted, PublicUrl publicUrl, Inventory account) {
        Comparison comparison = objects(wanted, publicUrl, account);
        wanted.users().forEach(comparison::defaults);
        return List.copyOf(comparison.found);
    }

    /** For an account that has none of it. Whether a user has defaults cannot be known, so those lines are comments. */
    public static String plan(Blueprint wanted, PublicUrl publicUrl) {
        StringBuilder plan = new StringBuilder("""
                -- Run as ACCOUNTADMIN. Objects that exist are left as they are: 'sluice snowflake apply' updates them.

                """);
        objects(wanted, publicUrl, Inventory.ofEmptyAccount()).found.forEach(step -> plan.append(step.statements()));
        for (ObjectName user : wanted.users()) {
            plan.append("\n-- Each only if %s has none; 'sluice snowflake apply' looks first.\n".formatted(user));
            plan.append("-- %s;\n".formatted(setDefault(user, "ROLE", wanted.role())));
            plan.append("-- %s;\n".formatted(setDefault(user, "WAREHOUSE", wanted.warehouse())));
        }
        return plan.toString();
    }

    public static String setDefault(ObjectName user, String kind, Object value) {
        return "ALTER USER %s SET DEFAULT_%s = %s".formatted(user, kind, value);
    }

    public static String createMonitor(Blueprint.Monitor monitor) {
        return "CREATE RESOURCE MONITOR IF NOT EXISTS %s WITH CREDIT_QUOTA = %d\n  TRIGGERS ON 80 PERCENT DO NOTIFY ON 100 PERCENT DO SUSPEND"
                .formatted(monitor.name(), monitor.credits());
    }

    public static String attachMonitor(Blueprint.Monitor monitor, ObjectName warehouse) {
        return "ALTER WAREHOUSE %s SET RESOURCE_MONITOR = %s".formatted(warehouse, monitor.name());
    }

    private static Comparison objects(Blueprint wanted, PublicUrl publicUrl, Inventory account) {
        Comparison comparison = new Comparison(wanted, account);
        comparison.foundations();
        Optional.ofNullable(wanted.monitor()).ifPresent(comparison::monitor);
        comparison.server();
        if (wanted.integration() != null) {
            Integration integration = new Integration(wanted.integration(), publicUrl.oauthCallback());
            comparison.found.addAll(integration.amendments(account));
            Optional.ofNullable(wanted.networkRule()).ifPresent(rule -> comparison.network(rule, integration));
        }
        comparison.privileges();
        comparison.members("ROLE", wanted.grantTo());
        comparison.members("USER", wanted.users());
        return comparison;
    }

    private void foundations() {
        create("Database", wanted.server().database(), "");
        create("Schema", wanted.server().schema(), "");
        create(
                "Warehouse",
                wanted.warehouse(),
                "\n  WAREHOUSE_SIZE = XSMALL AUTO_SUSPEND = 60 AUTO_RESUME = TRUE INITIALLY_SUSPENDED = TRUE");
        create("Role", wanted.role(), "");
        account.hierarchy(wanted.role()).stream()
                .filter(Blueprint::isAdmin)
                .findFirst()
                .ifPresent(admin -> found.add(Amendment.differs(
                        "Role %s inherits %s, which everybody who is granted it would get; name another under snowflake.role"
                                .formatted(wanted.role(), admin))));
    }

    private void create(String noun, ObjectName name, String options) {
        String kind = noun.toUpperCase(Locale.ROOT);
        if (account.find(kind + "S", name).isEmpty()) {
            found.add(
                    Amendment.absent(noun + " " + name, "CREATE %s IF NOT EXISTS %s%s".formatted(kind, name, options)));
        }
    }

    private void monitor(Blueprint.Monitor monitor) {
        String quota = account.find("RESOURCE MONITORS", monitor.name())
                .map(row -> row.get("credit_quota"))
                .orElse(null);
        if (quota == null) {
            found.add(Amendment.absent("Resource monitor " + monitor.name(), createMonitor(monitor)));
        } else if (!quota.matches(monitor.credits() + "(\\.0*)?")) {
            found.add(Amendment.differs(
                    "Resource monitor %s has a quota of '%s'".formatted(monitor.name(), quota),
                    "ALTER RESOURCE MONITOR %s SET CREDIT_QUOTA = %d".formatted(monitor.name(), monitor.credits())));
        }
        String attached = account.find("WAREHOUSES", wanted.warehouse())
                .map(row -> row.get("resource_monitor"))
                .orElse("");
        if (attached.isEmpty()) {
            found.add(Amendment.absent(
                    "The monitor on warehouse " + wanted.warehouse(), attachMonitor(monitor, wanted.warehouse())));
        } else if (!ObjectName.shown(attached).equals(monitor.name())) {
            found.add(Amendment.differs(
                    "Warehouse %s has monitor %s".formatted(wanted.warehouse(), attached),
                    attachMonitor(monitor, wanted.warehouse())));
        }
    }

    private void server() {
        JsonNode specification = wanted.specification();
        JsonNode actual = account.specification(wanted.server()).orElse(null);
        if (actual == null) {
            found.add(Amendment.absent(
                    "MCP server " + wanted.server(), Specification.create(wanted.server(), specification)));
        } else if (!actual.equals(specification)) {
            found.add(new Amendment(
                    "MCP server %s differs: %s".formatted(wanted.server(), toolChanges(actual, specification)),
                    Specification.replace(wanted.server(), specification, account)));
        }
    }

    private static String toolChanges(JsonNode actual, JsonNode specification) {
        Map<String, JsonNode> left = new LinkedHashMap<>();
        DeclaredTool.of(actual).forEach(tool -> left.put(tool.name(), tool.entry()));
        StringJoiner changes = new StringJoiner(", ").setEmptyValue("in the order of its tools, or outside them");
        for (DeclaredTool tool : DeclaredTool.of(specification)) {
            JsonNode before = left.remove(tool.name());
            if (!tool.entry().equals(before)) {
                changes.add((before == null ? "adding '%s'" : "changing '%s'").formatted(tool.name()));
            }
        }
        left.keySet().forEach(name -> changes.add("removing '%s'".formatted(name)));
        return changes.toString();
    }

    private void network(NetworkRule rule, Integration integration) {
        List<SqlRow> described = account.describe("NETWORK RULE", rule.name());
        if (described.isEmpty()) {
            found.add(Amendment.absent("Network rule " + rule.name(), rule.define()));
        } else if (!Set.copyOf(described.get(0).list("value_list")).equals(rule.addresses())) {
            found.add(Amendment.differs(
                    "Network rule %s allows %s"
                            .formatted(rule.name(), described.get(0).get("value_list")),
                    rule.define()));
        }
        List<SqlRow> policy = account.describe("NETWORK POLICY", rule.policy());
        if (policy.isEmpty()) {
            found.add(Amendment.absent("Network policy " + rule.policy(), rule.createPolicy()));
        } else if (policy.stream()
                .noneMatch(row -> row.get("value").contains(rule.name().last()))) {
            found.add(Amendment.differs(
                    "Network policy %s does not use rule %s".formatted(rule.policy(), rule.name()),
                    "ALTER NETWORK POLICY %s SET %s".formatted(rule.policy(), rule.allowedRules())));
        }
        if (integration
                .properties(account)
                .filter(row -> row.name("NETWORK_POLICY").equals(rule.policy()))
                .isEmpty()) {
            found.add(Amendment.absent(
                    "Policy %s on integration %s".formatted(rule.policy(), integration.name()),
                    rule.attachTo(integration.name())));
        }
    }

    private void privileges() {
        ObjectName role = wanted.role();
        Set<Privilege> needed = new LinkedHashSet<>();
        needed.add(Privilege.usage("WAREHOUSE", wanted.warehouse()));
        needed.addAll(Privilege.toReach(wanted.server()));
        needed.add(Privilege.usage("MCP SERVER", wanted.server()));
        wanted.tools().forEach(tool -> needed.addAll(tool.needs()));
        needed.stream()
                .filter(privilege -> !account.holders(privilege).contains(role))
                .forEach(privilege ->
                        found.add(Amendment.absent("%s for %s".formatted(privilege, role), privilege.grantTo(role))));
        if (account.usableBy(role, "DATABASE_ROLE").stream()
                .noneMatch(name -> name.matches("(SNOWFLAKE\\.)?" + CORTEX_ROLE))) {
            found.add(Amendment.absent(
                    "The Cortex database role for " + role,
                    "GRANT DATABASE ROLE SNOWFLAKE.%s TO ROLE %s".formatted(CORTEX_ROLE, role)));
        }
    }

    private void members(String kind, List<ObjectName> names) {
        for (ObjectName member : names) {
            if (!account.grantees(kind, wanted.role()).contains(member)) {
                found.add(Amendment.absent(
                        "Role %s for %s".formatted(wanted.role(), member),
                        "GRANT ROLE %s TO %s %s".formatted(wanted.role(), kind, member)));
            }
        }
    }

    private void defaults(ObjectName user) {
        SqlRow properties = account.properties("USER", user).orElse(null);
        if (properties == null) {
            found.add(Amendment.absent("User " + user));
            return;
        }
        if (properties.get("DEFAULT_ROLE").isEmpty()) {
            found.add(Amendment.differs(user + " has no default role", setDefault(user, "ROLE", wanted.role())));
        }
        if (properties.get("DEFAULT_WAREHOUSE").isEmpty()) {
            found.add(Amendment.differs(
                    user + " has no default warehouse", setDefault(user, "WAREHOUSE", wanted.warehouse())));
        }
    }
}
