package dev.sluice.sandbox.snowflake;

import static java.util.Objects.requireNonNull;

import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Role;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools at a path: the ready-made server's, or those of a specification, each played by the ready-made tool of its type. */
record Servers(Catalog catalog, SqlTools sql, AccountRules rules) {
    private static final Role USES_EVERY_TOOL = Role.GOVERNANCE;

    boolean isOpenTo(Caller caller, String path) {
        return rules.apply ? rules.tools(caller, path).isPresent() : path.equalsIgnoreCase(McpEndpoint.PATH);
    }

    List<ObjectNode> list(Caller caller, String path) {
        if (!rules.apply) {
            return catalog.list(caller.role());
        }
        return declared(caller, path)
                .flatMap(tool -> catalog.list(USES_EVERY_TOOL).stream()
                        .filter(standIn -> Json.text(standIn, "name").equals(AccountRules.standIn(tool)))
                        .map(standIn -> standIn.put("name", Json.text(tool, "name"))
                                .put("title", Json.text(tool, "title"))
                                .put("description", Json.text(tool, "description"))))
                .toList();
    }

    @Nullable
    Tool find(Caller caller, String path, String name) {
        return rules.apply
                ? declared(caller, path)
                        .filter(tool -> Json.text(tool, "name").equals(name))
                        .findFirst()
                        .map(this::played)
                        .orElse(null)
                : catalog.find(name, caller.role());
    }

    private Tool played(JsonNode tool) {
        return (caller, arguments) -> {
            rules.admit(caller, tool);
            String standIn = AccountRules.standIn(tool);
            return standIn.equals("run_sql")
                    ? sql.runSql(
                            caller,
                            arguments,
                            tool.path("config").path("read_only").asBoolean(true))
                    : requireNonNull(catalog.find(standIn, USES_EVERY_TOOL)).call(caller, arguments);
        };
    }

    private Stream<JsonNode> declared(Caller caller, String path) {
        return rules.tools(caller, path).stream().flatMap(JsonNode::valueStream);
    }
}
