package dev.sluice.admin.api;

import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A JSON Schema, for the OpenAPI document. Each method returns a new one. */
public final class Shape {
    private final ObjectNode json;

    private Shape(ObjectNode json) {
        this.json = json;
    }

    /** The title is its name among the document's components. */
    public static Shape named(String title) {
        return new Shape(Json.object().put("title", title).put("type", "object"));
    }

    public static Shape object(String description) {
        return typed("object", description);
    }

    public static Shape text(String description) {
        return typed("string", description);
    }

    public static Shape flag(String description) {
        return typed("boolean", description);
    }

    public static Shape integer(String description) {
        return typed("integer", description);
    }

    public static Shape number(String description) {
        return typed("number", description);
    }

    public static Shape any(String description) {
        return new Shape(Json.object().put("description", description));
    }

    public static Shape time(String description) {
        return text(description).edit(copy -> copy.put("format", "date-time"));
    }

    public static Shape oneOf(String description, String... values) {
        return text(description).edit(copy -> copy.set("enum", Json.MAPPER.valueToTree(values)));
    }

    public static Shape oneOf(String description, Class<? extends Enum<?>> type) {
        return oneOf(
                description,
                Stream.of(type.getEnumConstants()).map(Values::label).toArray(String[]::new));
    }

    public static Shape texts(String description) {
        return listOf(description, new Shape(Json.object().put("type", "string")));
    }

    public static Shape listOf(String description, Shape item) {
        return typed("array", description).edit(copy -> copy.set("items", item.json));
    }

    public static Shape mapOf(String description, Shape value) {
        return object(description).edit(copy -> copy.set("additionalProperties", value.json));
    }

    public Shape with(String property, Shape shape) {
        return edit(copy -> copy.withObjectProperty("properties").set(property, shape.json));
    }

    public Shape needing(String property, Shape shape) {
        return with(property, shape)
                .edit(copy -> copy.withArrayProperty("required").add(property));
    }

    public Shape orNull() {
        return edit(copy -> copy.putArray("type").add(json.get("type")).add("null"));
    }

    ObjectNode json() {
        return json.deepCopy();
    }

    private static Shape typed(String type, String description) {
        return any(description).edit(copy -> copy.put("type", type));
    }

    private Shape edit(Consumer<ObjectNode> edit) {
        ObjectNode copy = json();
        edit.accept(copy);
        return new Shape(copy);
    }
}
