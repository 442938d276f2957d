package dev.sluice.admin.api;

import dev.sluice.core.json.Json;
import dev.sluice.core.mcp.Product;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The route table as an OpenAPI 3.1 document. */
final class OpenApi {
    static final String PATH = "/openapi.json";

    private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");
    private static final String JSON = "application/json";

    private final ObjectNode document = Json.object().put("openapi", "3.1.0");

    private OpenApi() {
        document.putObject("info").put("title", "Sluice").put("version", Product.VERSION);
        document.putArray("security").addObject().putArray("token");
        document.putObject("paths");
        document.withObject("/components/securitySchemes/token")
                .put("type", "http")
                .put("scheme", "bearer")
                .put("description", "From `sluice token create --scope api`.");
    }

    static JsonNode describe(List<ApiRoute> table) {
        OpenApi api = new OpenApi();
        ObjectNode itself = api.operation("GET", PATH, "Describe the API");
        itself.putArray("security");
        api.reply(itself, "200", "This document.", JSON, Shape.object("OpenAPI 3.1."));
        table.forEach(api::add);
        return api.document;
    }

    private void add(ApiRoute route) {
        ObjectNode operation = operation(route.method, route.path, route.summary)
                .put("description", "Who may: " + route.audience.description);
        PARAMETER
                .matcher(route.path)
                .results()
                .forEach(name -> parameter(operation, "path", name.group(1), Shape.text("URL-encoded."))
                        .put("required", true));
        route.query.forEach((name, shape) -> parameter(operation, "query", name, shape));
        if (route.versioned) {
            parameter(
                    operation,
                    "header",
                    "If-Match",
                    Shape.text("The version last read. Needed for whatever exists already."));
        }
        if (route.body != null) {
            content(
                    operation.putObject("requestBody"),
                    route.method.equals("PATCH") ? "application/merge-patch+json" : JSON,
                    route.body);
        }
        route.replies.forEach((status, shape) ->
                reply(operation, status.toString(), status == 201 ? "Created." : "Done.", JSON, shape));
        if (route.replies.isEmpty()) {
            operation.withObjectProperty("responses").putObject("204").put("description", "Done.");
        }
        reply(operation, "default", "Refused or failed.", Replies.PROBLEM_TYPE, Replies.PROBLEM);
    }

    private ObjectNode operation(String method, String path, String summary) {
        String verb = method.toLowerCase(Locale.ROOT);
        ObjectNode operation = document.withObjectProperty("paths")
                .withObjectProperty(Api.PREFIX + path)
                .putObject(verb)
                .put(
                        "operationId",
                        verb + PARAMETER.matcher(path).replaceAll("by_$1").replaceAll("\\W", "_"))
                .put("summary", summary);
        operation.putArray("tags").add(path.replaceFirst("/(\\w+).*", "$1"));
        return operation;
    }

    private ObjectNode parameter(ObjectNode operation, String place, String name, Shape shape) {
        return operation
                .withArrayProperty("parameters")
                .addObject()
                .put("name", name)
                .put("in", place)
                .set("schema", shared(shape.json()));
    }

    private void reply(ObjectNode operation, String status, String description, String type, Shape shape) {
        content(
                operation.withObjectProperty("responses").putObject(status).put("description", description),
                type,
                shape);
    }

    private void content(ObjectNode holder, String type, Shape shape) {
        holder.putObject("content").putObject(type).set("schema", shared(shape.json()));
    }

    /** Moves each schema that has a title to the components, and leaves a reference in its place. */
    private JsonNode shared(JsonNode schema) {
        if (schema instanceof ObjectNode object) {
            object.properties().forEach(property -> property.setValue(shared(property.getValue())));
            if (object.path("title").isString()) {
                String title = object.path("title").stringValue();
                document.withObject("/components/schemas").set(title, object);
                return Json.object().put("$ref", "#/components/schemas/" + title);
            }
        }
        return schema;
    }
}
