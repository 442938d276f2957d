package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static dev.sluice.distribution.bridge.ShowcaseContent.IMAGE;
import static dev.sluice.distribution.bridge.ShowcaseContent.embedded;
import static dev.sluice.distribution.bridge.ShowcaseContent.form;
import static dev.sluice.distribution.bridge.ShowcaseContent.text;

import dev.sluice.core.json.Json;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The tools of the {@link Showcase}. */
final class ShowcaseTools {
    private static final JsonNode ROOTS = json("{\"method\":\"roots/list\",\"params\":{}}");
    private static final String DEFAULTS = """
            {"name":{"type":"string","default":"John Doe"},"age":{"type":"integer","default":30},
             "score":{"type":"number","default":95.5},"verified":{"type":"boolean","default":true},
             "status":{"type":"string","enum":["active","inactive","pending"],"default":"active"}}""";
    private static final String CHOICES = """
            {"untitledSingle":{"type":"string","enum":["option1","option2","option3"]},
             "titledSingle":{"type":"string","oneOf":[{"const":"value1","title":"One"},{"const":"value2","title":"Two"}]},
             "legacyEnum":{"type":"string","enum":["opt1","opt2","opt3"],"enumNames":["One","Two","Three"]},
             "untitledMulti":{"type":"array","items":{"type":"string","enum":["option1","option2","option3"]}},
             "titledMulti":{"type":"array","items":{"anyOf":[{"const":"value1","title":"One"},{"const":"value2","title":"Two"}]}}}""";

    private final Map<String, JsonNode> definitions = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Map<String, Body> bodies = new ConcurrentHashMap<>();

    interface Body {
        JsonNode run(Served call) throws Exception;
    }

    ShowcaseTools(Showcase server) {
        add("test_simple_text", call -> saying("Plain words."));
        add("test_image_content", call -> content(IMAGE));
        add(
                "test_audio_content",
                call -> content(json("{\"type\":\"audio\",\"mimeType\":\"audio/wav\",\"data\":\"UklGRg==\"}")));
        add("test_embedded_resource", call -> content(embedded("test://embedded-resource")));
        add(
                "test_multiple_content_types",
                call -> content(text("Three kinds:"), IMAGE, embedded("test://mixed-content-resource")));
        add("test_error_handling", call -> json("{\"isError\":true,\"content\":[%s]}", text("It fails on purpose.")));
        add("test_tool_with_logging", ShowcaseTools::logging);
        add("test_logging_tool", ShowcaseTools::logging);
        add("test_tool_with_progress", call -> {
            for (int percent = 0; percent <= 100; percent += 50) {
                call.progress(percent);
                Thread.sleep(50);
            }
            return saying("Done.");
        });
        add("test_trigger_tool_change", call -> announcing(server, "tools"));
        add("test_trigger_prompt_change", call -> announcing(server, "prompts"));
        addThoseThatAsk();
    }

    private void addThoseThatAsk() {
        add("test_sampling", call -> saying(call.ask("sample", sample(call.argument("prompt")))));
        add("test_missing_capability", call -> saying(call.ask("sample", sample("Anything"))));
        add("test_elicitation", call -> saying(call.ask("user", form(call.argument("message"), "username", "email"))));
        add("test_streaming_elicitation", call -> saying(call.ask("user", form("Who?", "name"))));
        add(
                "test_elicitation_sep1034_defaults",
                call -> saying(call.ask("user", form("Check these.", json(DEFAULTS)))));
        add("test_elicitation_sep1330_enums", call -> saying(call.ask("user", form("Choose.", json(CHOICES)))));

        String prefix = "test_input_required_result_";
        add(prefix + "elicitation", call -> saying(call.ask("user_name", form("Who?", "name"))));
        add(prefix + "sampling", call -> saying(call.ask("capital_question", sample("Name a capital."))));
        add(prefix + "list_roots", call -> saying(call.ask("client_roots", ROOTS)));
        add(prefix + "request_state", call -> saying("state-ok " + call.ask("confirm", form("Sure?", "ok"))));
        add(prefix + "tampered_state", call -> saying(call.ask("confirm", form("Sure?", "ok"))));
        add(
                prefix + "multiple_inputs",
                call -> saying(call.ask(Map.of(
                        "user_name", form("Who?", "name"), "greeting", sample("Greet."), "client_roots", ROOTS))));
        add(
                prefix + "multi_round",
                call -> saying(List.of(
                        call.ask("step1", form("Who?", "name")), call.ask("step2", form("Which colour?", "color")))));
        add(
                prefix + "capabilities",
                call -> saying(call.ask("any", call.can("elicitation") ? form("Who?", "name") : sample("Greet."))));
    }

    void add(String name, Body body) {
        add(json("{\"name\":%s,\"description\":\"For tests.\",\"inputSchema\":{\"type\":\"object\"}}", name), body);
    }

    void add(JsonNode definition, Body body) {
        definitions.put(definition.get("name").asString(), definition);
        bodies.put(definition.get("name").asString(), body);
    }

    JsonNode list() {
        return json("{\"tools\":%s}", definitions.values());
    }

    JsonNode call(Served call) throws Exception {
        return bodies.get(call.request().tool()).run(call);
    }

    static JsonNode saying(Object words) {
        return content(text(words.toString()));
    }

    private static JsonNode content(JsonNode... blocks) {
        return json("{\"content\":%s}", List.of(blocks));
    }

    private static JsonNode sample(String prompt) {
        return json(
                "{\"method\":\"sampling/createMessage\",\"params\":{\"maxTokens\":100,\"messages\":[{\"role\":\"user\",\"content\":%s}]}}",
                text(prompt));
    }

    private static JsonNode logging(Served call) throws IOException {
        call.log("info", "Tool execution started");
        call.log("info", "Tool processing data");
        call.log("warning", "Tool execution completed");
        return saying("Logged.");
    }

    private static JsonNode announcing(Showcase server, String list) {
        server.announce("notifications/" + list + "/list_changed", Json.object());
        return saying("Announced.");
    }
}
