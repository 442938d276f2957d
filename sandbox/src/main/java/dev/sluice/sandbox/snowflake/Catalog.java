package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Faults;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Resources;
import dev.sluice.sandbox.warehouse.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The server's tools: who may use each, how it is listed, and how its failures are worded. */
final class Catalog {
    private static final JsonNode DEFINITIONS = Json.parse(Resources.read(Catalog.class, "tools.json"));

    private record Entry(ObjectNode definition, Predicate<Role> usable, Supplier<Boolean> readOnly, Tool tool) {}

    final Faults<String> faults = new Faults<>();

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<Quirk> quirks;

    Catalog(SqlTools sql, SearchTool search, Set<Quirk> quirks) {
        this.quirks = quirks;
        var agent = new AgentTools(search);
        declare("run_sql", role -> true, () -> sql.readOnly, sql::runSql);
        declare("revenue", role -> true, () -> true, new AnalystTool());
        declare("search_tickets", role -> true, () -> true, search);
        declare("close_ticket", role -> true, () -> false, sql::closeTicket);
        declare("support_agent", Role::mayUseAgent, () -> false, agent::ask);
        declare("ASYNC_AGENT_RUN_STATUS", Role::mayUseAgent, () -> true, agent::status);
        declare("AGENT_RUN_RESULT", Role::mayUseAgent, () -> true, agent::result);
        declare("ASYNC_AGENT_RUN_CANCEL", Role::mayUseAgent, () -> false, agent::cancel);
    }

    private void declare(String name, Predicate<Role> usable, Supplier<Boolean> readOnly, Tool tool) {
        ObjectNode definition = Json.object("name", name)
                .setAll((ObjectNode) DEFINITIONS.get(name).deepCopy());
        entries.put(name, new Entry(definition, usable, readOnly, tool));
    }

    synchronized void add(String name, String description, Tool tool) {
        ObjectNode definition =
                Json.object("name", name, "description", description, "inputSchema", Json.object("type", "object"));
        entries.put(name, new Entry(definition, role -> true, () -> false, tool));
    }

    synchronized void edit(String name, Consumer<ObjectNode> change) {
        change.accept(existing(name).definition());
    }

    synchronized void remove(String name) {
        entries.remove(name, existing(name));
    }

    private Entry existing(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new IllegalArgumentException("the sandbox's tools are " + entries.keySet());
        }
        return entry;
    }

    synchronized List<ObjectNode> list(Role role) {
        return entries.values().stream()
                .filter(entry -> entry.usable().test(role))
                .map(this::listed)
                .toList();
    }

    private ObjectNode listed(Entry entry) {
        ObjectNode definition = entry.definition().deepCopy();
        boolean reads = entry.readOnly().get() && !quirks.contains(Quirk.CAUTIOUS_ANNOTATIONS);
        definition.putIfAbsent(
                "annotations",
                Json.object(
                        "readOnlyHint",
                        reads,
                        "destructiveHint",
                        !reads,
                        "idempotentHint",
                        reads,
                        "openWorldHint",
                        !reads));
        return quirks.contains(Quirk.NO_ANNOTATIONS) ? definition.without("annotations") : definition;
    }

    synchronized @Nullable Tool find(String name, Role role) {
        Entry entry = entries.get(name);
        return entry != null && entry.usable().test(role) ? entry.tool() : null;
    }

    ObjectNode call(String name, Tool tool, Caller caller, JsonNode arguments) {
        String staged = faults.next();
        if (staged != null) {
            return failed(name, staged);
        }
        try {
            return tool.call(caller, arguments);
        } catch (RuntimeException e) {
            return failed(name, "MCP Server tool error: " + e.getMessage() + "\nrequest-id: " + UUID.randomUUID());
        }
    }

    static ObjectNode failed(String name, String detail) {
        return Tool.text("MCP error calling tool " + name + ": " + detail).put("isError", true);
    }
}
