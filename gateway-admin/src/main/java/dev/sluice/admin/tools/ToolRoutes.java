package dev.sluice.admin.tools;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryRoutes;
import dev.sluice.admin.config.EntryShapes;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

public record ToolRoutes(ToolService tools) {
    private static final Shape FLAG = Shape.object("Something to look at.")
            .needing("kind", Shape.oneOf("What sort.", ToolFlag.Kind.class))
            .needing("message", Shape.text("In words."));
    private static final Shape TOOL = Shape.named("Tool")
            .needing("name", Shape.text("The upstream's name for it."))
            .needing("enabled", Shape.flag("Whether it is on."))
            .needing("flags", Shape.listOf("Usually none.", FLAG))
            .with("read_only", Shape.flag("After overrides."))
            .with("destructive", Shape.flag("After overrides."))
            .with("definition", Shape.object("As clients get it. Absent if the upstream has not listed it."));
    private static final Shape SWITCH = Shape.named("ToolSwitch")
            .with("enable", Shape.texts("Tools to switch on."))
            .with("disable", Shape.texts("Tools to switch off. One that is in both lists is off."));
    private static final Shape REVIEW = Shape.named("DefinitionChange")
            .needing("changed_fields", Shape.texts("Empty if nothing has changed."))
            .needing("diff", Shape.texts("The lines of a unified diff."))
            .needing("version", Shape.text("For If-Match, when accepting."));

    public List<ApiRoute> routes() {
        Shape server = EntryRoutes.shape(EntryKinds.SERVERS);
        return List.of(
                route("GET", "", "List a server's tools, on or off", this::list).lists(TOOL),
                route("PATCH", "", "Switch tools on and off; the version is the server's", this::switchAll)
                        .takes(SWITCH)
                        .versioned()
                        .gives(server),
                route("POST", "/refresh", "Ask the upstream for its tools", this::refresh)
                        .lists(TOOL),
                route("PATCH", "/{tool}", "Edit one tool; the version is the server's", this::edit)
                        .takes(EntryShapes.TOOL)
                        .versioned()
                        .gives(server),
                route("GET", "/{tool}/diff", "Show how the upstream has changed a definition", this::diff)
                        .gives(REVIEW),
                route("POST", "/{tool}/accept", "Serve the changed definition; the version is the diff's", this::accept)
                        .versioned());
    }

    private static ApiRoute route(String method, String path, String summary, Function<ApiCall, Response> handler) {
        return new ApiRoute(method + " /servers/{name}/tools" + path, Audience.SERVER_MANAGER, summary, handler);
    }

    private Response list(ApiCall call) {
        return Replies.list(tools.list(call.member(), call.path("name"), call.paging()), ToolRoutes::json);
    }

    private Response refresh(ApiCall call) {
        tools.refresh(call.member(), call.path("name"));
        return list(call);
    }

    private Response switchAll(ApiCall call) {
        return edit(call, call.body(body -> {
            Map<String, JsonNode> patches = new LinkedHashMap<>();
            body.list("enable", Values::text)
                    .forEach(tool -> patches.put(tool, Json.object().put("enabled", true)));
            body.list("disable", Values::text)
                    .forEach(tool -> patches.put(tool, Json.object().put("enabled", false)));
            return patches;
        }));
    }

    private Response edit(ApiCall call) {
        return edit(call, Map.of(call.path("tool"), call.body()));
    }

    private Response edit(ApiCall call, Map<String, JsonNode> patches) {
        return EntryRoutes.reply(200, tools.edit(call.member(), call.path("name"), call.version(), patches));
    }

    private Response diff(ApiCall call) {
        ToolService.Review review = tools.review(call.member(), call.path("name"), call.path("tool"));
        ObjectNode json = Json.object().put("version", review.version());
        review.changedFields().forEach(json.putArray("changed_fields")::add);
        review.diff().forEach(json.putArray("diff")::add);
        return Replies.tagged(Replies.ok(json), review.version());
    }

    private Response accept(ApiCall call) {
        tools.accept(call.member(), call.path("name"), call.path("tool"), call.version());
        return Replies.done();
    }

    private static JsonNode json(ToolService.Listed listed) {
        ObjectNode json = Json.object()
                .put("name", listed.setting().name())
                .put("enabled", listed.setting().enabled());
        ArrayNode flags = json.putArray("flags");
        listed.flags()
                .forEach(flag ->
                        flags.addObject().put("kind", Values.label(flag.kind())).put("message", flag.message()));
        if (listed.definition() != null) {
            Tool tool = new Tool(listed.setting(), listed.definition());
            json.put("read_only", tool.hints().readOnly())
                    .put("destructive", tool.hints().destructive())
                    .set("definition", tool.toJson().tree());
        }
        return json;
    }
}
