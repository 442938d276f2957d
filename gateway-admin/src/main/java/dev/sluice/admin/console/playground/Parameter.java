package dev.sluice.admin.console.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One property of a tool's input schema, as a field.
 *
 * @param options for a choice: the label of each value, by its JSON
 */
public record Parameter(
        String name, String type, boolean required, String description, String fallback, Map<String, String> options) {
    static List<Parameter> of(JsonNode tool) {
        JsonNode schema = tool.path("inputSchema");
        Set<String> required = schema.path("required")
                .valueStream()
                .map(name -> name.asString(""))
                .collect(Collectors.toSet());
        return schema.path("properties")
                .propertyStream()
                .map(property -> of(property.getKey(), property.getValue(), required.contains(property.getKey())))
                .toList();
    }

    private static Parameter of(String name, JsonNode schema, boolean required) {
        String type = type(schema);
        Map<String, String> options = new LinkedHashMap<>();
        (type.equals("boolean") ? Json.array().add(true).add(false) : schema.path("enum"))
                .forEach(option -> options.put(option.toString(), text(option)));
        return new Parameter(
                name,
                type,
                required,
                schema.path("description").asString(""),
                schema.hasNonNull("default") ? text(schema.path("default")) : "",
                options);
    }

    /** An optional value is often written as one type or null. Anything less plain is typed as JSON. */
    private static String type(JsonNode schema) {
        JsonNode own = schema.path("type");
        List<String> types = (own.isString()
                        ? Stream.of(own)
                        : own.isArray()
                                ? own.valueStream()
                                : schema.path("anyOf").valueStream().map(one -> one.path("type")))
                .map(type -> type.asString("JSON"))
                .filter(type -> !type.equals("null"))
                .toList();
        return types.size() == 1 && !types.get(0).isEmpty() ? types.get(0) : "JSON";
    }

    private static String text(JsonNode value) {
        return value.isString() ? value.asString() : value.toString();
    }

    public String field() {
        return "arg:" + name;
    }

    public boolean isNumber() {
        return type.equals("number") || type.equals("integer");
    }

    public List<String> choices() {
        return Stream.concat(Stream.of(""), options.keySet().stream()).toList();
    }

    /** Text goes as it was typed, and a number with all its digits. An empty field is left out. */
    Optional<RawJson> read(PageRequest request) {
        String typed = request.form().getOrDefault(field(), "").replace("\r\n", "\n");
        if (typed.isEmpty()) {
            if (required) {
                throw new FieldException(field(), "is required");
            }
            return Optional.empty();
        }
        return Optional.of(
                type.equals("string") && options.isEmpty() ? RawJson.of(typed) : json(request, field(), type));
    }

    static RawJson json(PageRequest request, String field, String type) {
        String expected = switch (type) {
            case "integer" -> "a whole number";
            case "number" -> "a number";
            case "array" -> "a JSON array, as in [\"a\", \"b\"]";
            case "object" -> "a JSON object, as in {\"key\": 1}";
            default -> "JSON";
        };
        try {
            RawJson value = JsonReader.strict(request.registry().max().jsonDepth())
                    .read(request.field(field).getBytes(UTF_8), 1);
            boolean fits = switch (type) {
                case "integer" -> value.isInteger();
                case "number" -> value.tree().isNumber();
                case "array" -> value.isArray();
                case "object" -> value.isObject();
                default -> true;
            };
            if (!fits) {
                throw new FieldException(field, "must be " + expected);
            }
            return value;
        } catch (MalformedJsonException e) {
            throw new FieldException(field, "must be %s (%s)".formatted(expected, e.getMessage()));
        }
    }
}
