package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Speaks to the sandbox's MCP endpoint with one token. */
record McpClient(SnowflakeSandbox sandbox, String token) {
    static McpClient of(SnowflakeSandbox sandbox, String user) {
        return new McpClient(sandbox, sandbox.issueAccessToken(user));
    }

    HttpRequest.Builder raw(String body) {
        return HttpRequest.newBuilder(sandbox.mcpUrl())
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    HttpRequest.Builder request(String method, Object... params) {
        return raw(Json.object("jsonrpc", "2.0", "id", 7, "method", method, "params", Json.object(params))
                .toString());
    }

    HttpResponse<String> send(String method, Object... params) {
        return Web.send(request(method, params));
    }

    JsonNode tools() {
        return Web.json(send("tools/list")).at("/result/tools");
    }

    JsonNode message(String tool, Object... arguments) {
        List<String> events = send("tools/call", "name", tool, "arguments", Json.object(arguments))
                .body()
                .lines()
                .filter(line -> line.startsWith("data: "))
                .toList();
        return Json.parse(events.get(events.size() - 1).substring("data: ".length()));
    }

    String text(String tool, Object... arguments) {
        return message(tool, arguments).at("/result/content/0/text").stringValue();
    }

    JsonNode json(String tool, Object... arguments) {
        return Json.parse(text(tool, arguments));
    }

    String sql(String sql) {
        return text("run_sql", "sql", sql);
    }

    /** The rows as JSON with single quotes, or the error. */
    String rows(String sql) {
        String text = sql(sql);
        return text.startsWith("{")
                ? Json.parse(text).at("/result_set/data").toString().replace('"', '\'')
                : text;
    }

    /** The status and Snowflake's code for a ping. */
    String ping(String... headers) {
        var response = Web.send(request("ping"), headers);
        return (response.statusCode() + " " + Json.text(Web.json(response), "code")).trim();
    }
}
