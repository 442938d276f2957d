package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;

import dev.sluice.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The prompts and resources of the {@link Showcase}. */
final class ShowcaseContent {
    private static final String PNG_SIGNATURE = "iVBORw0KGgo=";
    static final JsonNode IMAGE = json("{\"type\":\"image\",\"mimeType\":\"image/png\",\"data\":%s}", PNG_SIGNATURE);

    private ShowcaseContent() {}

    /** Resources come a page at a time. */
    static JsonNode answer(String method, Served served) throws Exception {
        return switch (method) {
            case "prompts/list" ->
                json(
                        "{\"prompts\":%s}",
                        Stream.of(
                                        "test_simple_prompt",
                                        "test_prompt_with_arguments",
                                        "test_prompt_with_embedded_resource",
                                        "test_prompt_with_image",
                                        "test_input_required_result_prompt")
                                .map(name -> Map.of("name", name, "description", "For tests."))
                                .toList());
            case "prompts/get" ->
                json(
                        "{\"messages\":%s}",
                        prompt(served).stream()
                                .map(block -> Map.of("role", "user", "content", block))
                                .toList());
            case "resources/list" ->
                served.params().has("cursor")
                        ? json("{\"resources\":[%s]}", entry("uri", "test://static-binary"))
                        : json("{\"resources\":[%s],\"nextCursor\":\"2\"}", entry("uri", "test://static-text"));
            case "resources/templates/list" ->
                json("{\"resourceTemplates\":[%s]}", entry("uriTemplate", "test://template/{id}/data"));
            case "resources/read" -> json("{\"contents\":[%s]}", resource(served));
            default ->
                json(
                        "{\"completion\":{\"values\":[%s]}}",
                        served.params().at("/argument/value").asString() + "is");
        };
    }

    static JsonNode text(String text) {
        return json("{\"type\":\"text\",\"text\":%s}", text);
    }

    static JsonNode embedded(String uri) {
        return json("{\"type\":\"resource\",\"resource\":%s}", page(uri));
    }

    static JsonNode form(String message, String... fields) {
        ObjectNode properties = Json.object();
        Stream.of(fields).forEach(field -> properties.putObject(field).put("type", "string"));
        return form(message, properties);
    }

    static JsonNode form(String message, JsonNode properties) {
        return json(
                "{\"method\":\"elicitation/create\",\"params\":{\"message\":%s,\"requestedSchema\":{\"type\":\"object\",\"properties\":%s}}}",
                message, properties);
    }

    private static List<JsonNode> prompt(Served served) throws Exception {
        return switch (served.params().get("name").asString()) {
            case "test_prompt_with_arguments" ->
                List.of(text("Given %s and %s.".formatted(served.argument("arg1"), served.argument("arg2"))));
            case "test_prompt_with_embedded_resource" ->
                List.of(embedded(served.argument("resourceUri")), text("Read it."));
            case "test_prompt_with_image" -> List.of(IMAGE, text("Look at it."));
            case "test_input_required_result_prompt" ->
                List.of(text(served.ask("user_context", form("About what?", "context"))
                        .toString()));
            default -> List.of(text("A plain prompt."));
        };
    }

    private static JsonNode resource(Served served) {
        String uri = served.params().get("uri").asString();
        if (uri.equals("test://static-binary")) {
            return json("{\"uri\":%s,\"mimeType\":\"image/png\",\"blob\":%s}", uri, PNG_SIGNATURE);
        }
        if (uri.equals("test://static-text") || uri.startsWith("test://template/")) {
            return page(uri);
        }
        throw Served.error(200, served.server().modern ? -32602 : -32002, "Resource not found", Map.of("uri", uri));
    }

    private static JsonNode page(String uri) {
        return json("{\"uri\":%s,\"mimeType\":\"text/plain\",\"text\":%s}", uri, "The text of " + uri);
    }

    private static Map<String, String> entry(String key, String uri) {
        return Map.of(key, uri, "name", uri, "description", "For tests.");
    }
}
