package dev.sluice.admin.config;

import dev.sluice.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Operations on configuration documents. None changes its arguments. */
public final class Documents {
    private Documents() {}

    /** A copy in which each scalar but null is replaced, given its path. */
    public static ObjectNode mapScalars(JsonNode mapping, BiFunction<List<String>, JsonNode, JsonNode> replacement) {
        return (ObjectNode) map(mapping, List.of(), replacement);
    }

    /** RFC 7396: mappings merge, null removes, and anything else replaces. */
    public static ObjectNode patched(JsonNode target, JsonNode patch) {
        ObjectNode result = target instanceof ObjectNode object ? object.deepCopy() : Json.object();
        patch.forEachEntry((key, value) -> {
            if (value.isNull()) {
                result.remove(key);
            } else {
                result.set(key, value.isObject() ? patched(result.path(key), value) : value);
            }
        });
        return result;
    }

    public static List<String> differingKeys(JsonNode before, JsonNode after) {
        return Stream.concat(before.propertyNames().stream(), after.propertyNames().stream())
                .distinct()
                .filter(key -> !before.path(key).equals(after.path(key)))
                .toList();
    }

    static JsonNode text(String text) {
        return Json.MAPPER.stringNode(text);
    }

    private static JsonNode map(
            JsonNode node, List<String> path, BiFunction<List<String>, JsonNode, JsonNode> replacement) {
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.forEachEntry((key, value) -> copy.set(key, map(value, child(path, key), replacement)));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = Json.array();
            node.forEach(value -> copy.add(map(value, child(path, Integer.toString(copy.size())), replacement)));
            return copy;
        }
        return node.isNull() ? node : replacement.apply(path, node);
    }

    private static List<String> child(List<String> path, String key) {
        List<String> child = new ArrayList<>(path);
        child.add(key);
        return child;
    }
}
