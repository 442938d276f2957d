package dev.sluice.distribution.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The whole HTTP reply to an MCP request, whether it came as JSON or as events. */
public record Answer(HttpResponse<String> response) {
    public int status() {
        return response.statusCode();
    }

    public String header(String name) {
        return response.headers().firstValue(name).orElse("");
    }

    public String body() {
        return response.body();
    }

    public List<JsonNode> messages() {
        return header("Content-Type").startsWith("text/event-stream")
                ? body().lines()
                        .filter(line -> line.startsWith("data:"))
                        .map(line -> Json.MAPPER.readTree(line.substring(5)))
                        .toList()
                : List.of(Json.MAPPER.readTree(body()));
    }

    public JsonNode result() {
        assertThat(last().has("result")).as("a result in %s", body()).isTrue();
        return last().get("result");
    }

    public JsonNode error() {
        assertThat(last().has("error")).as("an error in %s", body()).isTrue();
        return last().get("error");
    }

    public int errorCode() {
        return error().get("code").intValue();
    }

    public String text() {
        return ToolResults.text(RawJson.of(result()));
    }

    /** Why Sluice refused or failed the call; empty if it did not. */
    public String reason() {
        return result().path("_meta").path("sluice/reason").asString("");
    }

    public boolean succeeded() {
        return last().has("result")
                && !result().path("isError").asBoolean(false)
                && !result().path("_meta").has("approval_status");
    }

    /** The rows of a Snowflake result set. */
    public List<List<String>> rows() {
        assertThat(succeeded()).as(body()).isTrue();
        return Json.MAPPER
                .readTree(text())
                .path("result_set")
                .path("data")
                .valueStream()
                .map(row -> row.valueStream().map(JsonNode::asString).toList())
                .toList();
    }

    private JsonNode last() {
        List<JsonNode> messages = messages();
        return messages.get(messages.size() - 1);
    }
}
