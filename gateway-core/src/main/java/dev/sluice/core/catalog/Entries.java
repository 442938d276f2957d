package dev.sluice.core.catalog;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The entries of an upstream's tool list, as far as clients check them: they reject a whole list over one. */
final class Entries {
    private Entries() {}

    /** Many serialisers write null for a field that is not set. Deeper in a schema, null is a value. */
    static JsonNode tidied(JsonNode tool) {
        dropNulls(tool, field -> true);
        dropNulls(tool.path("annotations"), field -> true);
        Stream.of("inputSchema", "outputSchema").map(tool::path).forEach(schema -> {
            dropNulls(schema, Set.of("type", "properties", "required")::contains);
            spellOutAnyValue(schema.path("properties"));
        });
        return tool;
    }

    /** JSON Schema lets {@code true} stand for any value, but clients take only the empty schema, which means the same. */
    private static void spellOutAnyValue(JsonNode properties) {
        if (properties instanceof ObjectNode object) {
            List.copyOf(object.propertyNames()).stream()
                    .filter(name -> object.get(name).booleanValue(false))
                    .forEach(object::putObject);
        }
    }

    static boolean isValid(JsonNode tool) {
        return isAbsentOr(tool, "title", JsonNode::isString)
                && isAbsentOr(tool, "description", JsonNode::isString)
                && isAbsentOr(tool, "_meta", JsonNode::isObject)
                && isAbsentOr(
                        tool,
                        "icons",
                        icons -> icons.isArray()
                                && all(icons, icon -> icon.path("src").isString()))
                && isAbsentOr(tool, "annotations", Entries::areAnnotations)
                && isAbsentOr(tool, "inputSchema", Entries::describesAnObject)
                && isAbsentOr(tool, "outputSchema", schema -> isSchema(schema) && hasWhatItRefersTo(schema));
    }

    private static boolean areAnnotations(JsonNode annotations) {
        return annotations.isObject()
                && isAbsentOr(annotations, "title", JsonNode::isString)
                && Hints.KEYS.stream().allMatch(hint -> isAbsentOr(annotations, hint, JsonNode::isBoolean));
    }

    private static boolean describesAnObject(JsonNode schema) {
        return isSchema(schema)
                && isAbsentOr(schema, "type", type -> type.stringValue("").equals("object"));
    }

    private static boolean isSchema(JsonNode schema) {
        return schema.isObject()
                && isAbsentOr(
                        schema,
                        "properties",
                        properties -> properties.isObject() && all(properties, JsonNode::isObject))
                && isAbsentOr(schema, "required", names -> names.isArray() && all(names, JsonNode::isString));
    }

    /** Clients compile an output schema as they list. Only plain pointers are followed, and only if no part has its own root. */
    private static boolean hasWhatItRefersTo(JsonNode schema) {
        return schema.findValue("$id") != null
                || schema.findValues("$ref").stream()
                        .map(reference -> reference.stringValue(""))
                        .filter(reference -> reference.startsWith("#/") && !reference.contains("%"))
                        .noneMatch(
                                reference -> schema.at(reference.substring(1)).isMissingNode());
    }

    private static boolean all(JsonNode values, Predicate<JsonNode> valid) {
        return values.valueStream().allMatch(valid);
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
