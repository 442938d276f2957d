package dev.sluice.distribution.interop;

import dev.sluice.core.json.RawJson;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** OpenAI's Responses API, as Codex uses it. */
public final class ResponsesApi implements StubModel.Api {
    private static final String NAMESPACE = "mcp__warehouse";

    @Override
    public String path() {
        return "/responses";
    }

    @Override
    public String calling(String tool, JsonNode arguments) {
        return turn("""
                {"type":"function_call","call_id":"call_1","namespace":"%s","name":%s,"arguments":%s}""".formatted(NAMESPACE, RawJson.of(tool), RawJson.of(arguments.toString())));
    }

    @Override
    public String saying(String text) {
        return turn("""
                {"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}""".formatted(RawJson.of(text)));
    }

    /** Codex puts a heading of its own before the tool's text. */
    @Override
    public Optional<String> toolResult(JsonNode request) {
        return request.path("input")
                .valueStream()
                .filter(item -> item.path("type").asString("").equals("function_call_output"))
                .map(item -> item.path("output"))
                .map(output -> output.path(output.size() - 1).path("text").asString(""))
                .findFirst();
    }

    @Override
    public List<String> warehouseTools(JsonNode request) {
        return request.path("tools")
                .valueStream()
                .filter(group -> group.path("name").asString("").equals(NAMESPACE))
                .flatMap(group -> group.path("tools").valueStream())
                .map(tool -> tool.path("name").asString())
                .toList();
    }

    private static String turn(String item) {
        return """
                {"type":"response.created","response":{"id":"resp_1"}}
                {"type":"response.output_item.done","output_index":0,"item":%s}
                {"type":"response.completed","response":{"id":"resp_1"}}
                """.formatted(item);
    }
}
