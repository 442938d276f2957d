package dev.sluice.distribution.interop;

import dev.sluice.core.json.RawJson;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Anthropic's Messages API, as Claude Code uses it. */
public final class MessagesApi implements StubModel.Api {
    private static final String PREFIX = "mcp__warehouse__";

    @Override
    public String path() {
        return "/v1/messages";
    }

    @Override
    public String calling(String tool, JsonNode arguments) {
        return turn(
                "tool_use", """
                {"type":"tool_use","id":"toolu_1","name":%s,"input":{}}""".formatted(RawJson.of(PREFIX + tool)), """
                {"type":"input_json_delta","partial_json":%s}""".formatted(RawJson.of(arguments.toString())));
    }

    @Override
    public String saying(String text) {
        return turn(
                "end_turn",
                "{\"type\":\"text\",\"text\":\"\"}",
                "{\"type\":\"text_delta\",\"text\":%s}".formatted(RawJson.of(text)));
    }

    @Override
    public Optional<String> toolResult(JsonNode request) {
        return request.path("messages").findParents("tool_use_id").stream()
                .map(block -> block.path("content"))
                .map(content -> (content.isArray() ? content.at("/0/text") : content).asString())
                .findFirst();
    }

    @Override
    public List<String> warehouseTools(JsonNode request) {
        return request.path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asString())
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> name.substring(PREFIX.length()))
                .toList();
    }

    private static String turn(String stopReason, String block, String delta) {
        return """
                {"type":"message_start","message":{"id":"msg_%1$s","type":"message","role":"assistant","model":"stub","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}
                {"type":"content_block_start","index":0,"content_block":%2$s}
                {"type":"content_block_delta","index":0,"delta":%3$s}
                {"type":"content_block_stop","index":0}
                {"type":"message_delta","delta":{"stop_reason":"%1$s"},"usage":{"output_tokens":1}}
                {"type":"message_stop"}
                """.formatted(stopReason, block, delta);
    }
}
