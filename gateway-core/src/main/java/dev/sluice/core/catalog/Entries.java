package dev.sluice.core.catalog;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The entries of an upstream's tool list, as far as clients check them: they reject a whole list over one. */
final class Entries {
    private Entries() {}

    /** Many serialisers write null for a field that is not set. Deeper in a schema, null is a value. */
    static JsonNode withoutNulls(JsonNode tool) {
        dropNulls(tool, field -> true);
        dropNulls(tool.path("annotations"), field -> true);
        Stream.of("inputSchema", "outputSchema")
                .forEach(schema -> dropNulls(tool.path(schema), Set.of("type", "properties", "required")::contains));
        return tool;
    }

    static boolean isValid(JsonNode tool) {
        return isAbsentOr(tool, "title", JsonNode::isString)
                && isAbsentOr(tool, "description", JsonNode::isString)
                && isAbsentOr(tool, "annotations", JsonNode::isObject)
                && isAbsentOr(tool, "inputSchema", Entries::describesAnObject);
    }

    private static boolean describesAnObject(JsonNode schema) {
        return schema.isObject()
                && isAbsentOr(schema, "type", type -> type.stringValue("").equals("object"))
                && isAbsentOr(schema, "properties", JsonNode::isObject)
                && isAbsentOr(schema, "required", JsonNode::isArray);
    }

    private static boolean isAbsentOr(JsonNode parent, String field, Predicate<JsonNode> valid) {
        return !parent.has(field) || valid.test(parent.get(field));
    }

    private static void dropNulls(JsonNode node, Predicate<String> among) {
        if (node instanceof ObjectNode object) {
            object.remove(object.propertyNames().stream()
                    .filter(field -> among.test(field) && object.get(field).isNull())
                    .toList());
        }
    }
}
