package dev.sluice.snowflake.setup;

import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.Privilege;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * One tool of a specification.
 *
 * @param entry as Snowflake takes it
 * @param signature a routine's argument types in brackets, or empty to go by its input schema
 */
public record DeclaredTool(JsonNode entry, String signature) {
    private static final Map<String, String> SQL_TYPES =
            Map.of("integer", "NUMBER", "number", "FLOAT", "boolean", "BOOLEAN", "array", "ARRAY", "object", "OBJECT");

    public static List<DeclaredTool> of(JsonNode specification) {
        return specification
                .path("tools")
                .valueStream()
                .map(entry -> new DeclaredTool(entry, ""))
                .toList();
    }

    public String name() {
        return entry.path("name").asString("");
    }

    /** Text, since an account may have types that this release does not know. */
    public String type() {
        return entry.path("type").asString("");
    }

    public boolean is(ToolType type) {
        return type.name().equals(type());
    }

    public JsonNode config() {
        return entry.path("config");
    }

    public Optional<ObjectName> warehouse() {
        return config().path("warehouse").stringValueOpt().map(ObjectName::resolve);
    }

    /** What a role needs to call it, besides the server. */
    public List<Privilege> needs() {
        List<Privilege> needs = new ArrayList<>();
        warehouse().ifPresent(name -> needs.add(Privilege.usage("WAREHOUSE", name)));
        for (ToolType type : ToolType.values()) {
            if (is(type) && type.hasObject()) {
                ObjectName object =
                        ObjectName.parseQualified(entry.path("identifier").asString(""));
                needs.addAll(Privilege.toReach(object));
                needs.add(new Privilege(
                        type.privilege, type == ToolType.GENERIC ? routine(object) : type.objectType + " " + object));
            }
        }
        return needs;
    }

    private String routine(ObjectName name) {
        String kind = config().path("type").asString("").equalsIgnoreCase("procedure") ? "PROCEDURE " : "FUNCTION ";
        return kind + name + (signature.isEmpty() ? signatureBySchema() : signature);
    }

    private String signatureBySchema() {
        return config().at("/input_schema/properties")
                .valueStream()
                .map(argument -> SQL_TYPES.getOrDefault(argument.path("type").asString(""), "VARCHAR"))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
