package dev.sluice.snowflake.doctor;

import dev.sluice.core.http.PublicUrl;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.Privilege;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.setup.Blueprint;
import dev.sluice.snowflake.setup.Comparison;
import dev.sluice.snowflake.setup.DeclaredTool;
import dev.sluice.snowflake.setup.Specification;
import dev.sluice.snowflake.setup.ToolType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The MCP server as the account has it, and what its tools stand on. */
record ServerChecks(Viewpoint view, PeopleChecks people, PublicUrl publicUrl) {
    private static final int SUGGESTED_CREDITS = 100;
    private static final int SUGGESTED_TIMEOUT_SECONDS = 120;

    void warehouse(Findings findings) {
        for (ObjectName name : warehouses()) {
            SqlRow warehouse = view.account().find("WAREHOUSES", name).orElse(null);
            if (warehouse == null) {
                findings.fault("Warehouse %s does not exist, or the role may not use it.".formatted(name));
                continue;
            }
            if (!warehouse.isTrue("auto_resume")) {
                findings.fault(
                        "Warehouse %s does not resume by itself.".formatted(name),
                        "ALTER WAREHOUSE %s SET AUTO_RESUME = TRUE".formatted(name));
            }
            monitorsOf(warehouse)
                    .filter(ServerChecks::hasSuspended)
                    .forEach(monitor -> findings.fault(
                            "Warehouse %s cannot resume: monitor %s has used its %s credits."
                                    .formatted(name, monitor.name("name"), monitor.get("credit_quota")),
                            "ALTER RESOURCE MONITOR %s SET CREDIT_QUOTA = <more credits>"
                                    .formatted(monitor.name("name"))));
        }
    }

    /** USAGE on a server lists its tools, and gives no right to call them. */
    void grants(Findings findings) {
        Set<ObjectName> roles = people.roles();
        List<Privilege> toServer = new ArrayList<>(Privilege.toReach(view.server()));
        toServer.add(Privilege.usage("MCP SERVER", view.server()));
        if (view.seesAll() && view.account().specification(view.server()).isEmpty()) {
            findings.fault("MCP server %s does not exist. Check the URL, or run 'sluice snowflake apply'."
                    .formatted(view.server()));
            return;
        }
        roles.forEach(role -> require(findings, role, "the server", toServer));
        for (DeclaredTool tool : view.tools()) {
            try {
                roles.forEach(role -> require(findings, role, "tool '%s'".formatted(tool.name()), tool.needs()));
            } catch (IllegalArgumentException e) {
                findings.fault("The identifier of tool '%s' %s.".formatted(tool.name(), e.getMessage()));
            }
        }
    }

    void readOnly(Findings findings) {
        for (DeclaredTool tool : view.tools()) {
            if (tool.is(ToolType.SYSTEM_EXECUTE_SQL)
                    && !tool.config().path("read_only").asBoolean(true)) {
                if (view.blueprint()
                        .filter(blueprint -> blueprint.tools().contains(tool))
                        .isPresent()) {
                    findings.note("Tool '%s' can write, as its entry asks.".formatted(tool.name()));
                } else {
                    findings.fault("Tool '%s' can write.".formatted(tool.name()), madeSafe());
                }
            }
        }
    }

    void timeout(Findings findings) {
        view.tools().stream()
                .filter(ServerChecks::lacksTimeout)
                .forEach(tool -> findings.fault("Tool '%s' has no query_timeout.".formatted(tool.name()), madeSafe()));
    }

    void resourceMonitor(Findings findings) {
        for (ObjectName name : warehouses()) {
            SqlRow warehouse =
                    view.account().find("WAREHOUSES", name).orElseThrow(() -> view.unseen("Warehouse " + name));
            if (warehouse.get("resource_monitor").isEmpty()
                    && monitorsOf(warehouse).findAny().isEmpty()) {
                Blueprint.Monitor monitor = view.blueprint()
                        .map(Blueprint::monitor)
                        .orElse(new Blueprint.Monitor(ObjectName.of(name.last() + "_MONITOR"), SUGGESTED_CREDITS));
                findings.fault(
                        "Warehouse %s has no resource monitor%s.".formatted(name, view.seesAll() ? "" : " of its own"),
                        Comparison.createMonitor(monitor),
                        Comparison.attachMonitor(monitor, name));
            }
        }
    }

    void drift(Findings findings) {
        Blueprint blueprint = view.blueprint()
                .orElseThrow(() -> new Findings.CannotTell("The entry declares no tools under 'snowflake'."));
        if (view.seesAll()) {
            Comparison.of(blueprint, publicUrl, view.account())
                    .forEach(step -> findings.fault(step.reason() + ".", step.sql()));
        } else if (view.specification().equals(blueprint.specification())) {
            findings.note("Only the tools were compared. " + Viewpoint.NEEDS_ADMIN);
        } else {
            findings.fault(
                    "The tools of %s are not those declared. Run 'sluice snowflake apply'.".formatted(view.server()));
        }
    }

    private void require(Findings findings, ObjectName role, String purpose, List<Privilege> needs) {
        needs.stream()
                .filter(privilege -> !view.account().inherits(role, privilege))
                .forEach(privilege -> findings.fault(
                        "Role %s lacks %s, for %s.".formatted(role, privilege, purpose), privilege.grantTo(role)));
    }

    private Set<ObjectName> warehouses() {
        Set<ObjectName> warehouses = new LinkedHashSet<>(people.defaultsOf("DEFAULT_WAREHOUSE"));
        view.tools().forEach(tool -> tool.warehouse().ifPresent(warehouses::add));
        if (warehouses.isEmpty()) {
            throw new Findings.CannotTell("No tool or user names a warehouse.");
        }
        return warehouses;
    }

    private Stream<SqlRow> monitorsOf(SqlRow warehouse) {
        return view.account().all("RESOURCE MONITORS").stream()
                .filter(monitor -> monitor.get("level").equals("ACCOUNT")
                        || monitor.name("name").equals(warehouse.name("resource_monitor")));
    }

    private static boolean hasSuspended(SqlRow monitor) {
        double percentUsed = 100 * number(monitor.get("used_credits")) / number(monitor.get("credit_quota"));
        return Stream.of("suspend_at", "suspend_immediately_at")
                .anyMatch(trigger -> percentUsed >= number(monitor.get(trigger).replace("%", "")));
    }

    /** What is not set compares false with everything. */
    private static double number(String cell) {
        return cell.matches("[0-9]+(\\.[0-9]+)?") ? Double.parseDouble(cell) : Double.NaN;
    }

    private static boolean lacksTimeout(DeclaredTool tool) {
        return (tool.is(ToolType.SYSTEM_EXECUTE_SQL) || tool.is(ToolType.GENERIC))
                && tool.config().path("query_timeout").asLong(0) <= 0;
    }

    /** One replacement mends both faults, so that neither undoes the other. Only an admin sees all the grants to restore. */
    private List<String> madeSafe() {
        if (!view.seesAll()) {
            return List.of();
        }
        JsonNode specification = view.blueprint().map(Blueprint::specification).orElseGet(() -> {
            JsonNode safe = view.specification().deepCopy();
            for (DeclaredTool tool : DeclaredTool.of(safe)) {
                if (lacksTimeout(tool)) {
                    tool.entry().withObjectProperty("config").put("query_timeout", SUGGESTED_TIMEOUT_SECONDS);
                }
                if (tool.is(ToolType.SYSTEM_EXECUTE_SQL)) {
                    tool.entry().withObjectProperty("config").put("read_only", true);
                }
            }
            return safe;
        });
        return Specification.replace(view.server(), specification, view.account());
    }
}
