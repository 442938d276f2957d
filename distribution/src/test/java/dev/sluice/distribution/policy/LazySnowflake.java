package dev.sluice.distribution.policy;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.FakeUpstream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The least that passes for Snowflake: one tool, plans of a size that a test sets, and a webhook beside them. */
final class LazySnowflake implements AutoCloseable {
    private static final Pattern BAD_NUMBER = Pattern.compile("to_number\\('(.*)'\\)");

    final FakeUpstream upstream = new FakeUpstream("run_sql");
    final AtomicLong bytes = new AtomicLong(1);
    final List<String> explained = new CopyOnWriteArrayList<>();
    final List<JsonNode> notices = new CopyOnWriteArrayList<>();

    LazySnowflake() {
        upstream.on("", this::answerWhatNamesNoTool);
    }

    /** The keys of a server entry, to go inside a flow mapping. */
    String entry() {
        return """
                kind: snowflake, url: '%s', auth: {type: header, value: Bearer shared-token}, tools: {run_sql: {}}, \
                access: {users: [ana@example.com, ben@example.com], approvers: [gwen@example.com]}""".formatted(upstream.url().resolve("/api/v2/databases/AI/schemas/MCP/mcp-servers/ANALYTICS"));
    }

    long timesRun(String sql) {
        return upstream.calls().stream()
                .filter(call -> call.arguments().get("sql").stringValue().equals(sql))
                .count();
    }

    private void answerWhatNamesNoTool(FakeUpstream.Received request) throws IOException {
        JsonNode message = request.message();
        if (message.has("statement")) {
            explain(message.get("statement").stringValue(), request);
        } else if (request.method().equals("tools/list")) {
            request.result("{\"tools\":[{\"name\":\"run_sql\",\"inputSchema\":{\"type\":\"object\"}}]}");
        } else if (message.has("id")) {
            request.result("{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{\"tools\":{}}}");
        } else {
            if (request.method().isEmpty()) {
                notices.add(message);
            }
            request.reply(202, "text/plain", "");
        }
    }

    private void explain(String statement, FakeUpstream.Received request) throws IOException {
        explained.add(statement);
        Matcher badNumber = BAD_NUMBER.matcher(statement);
        ObjectNode reply = Json.object();
        if (badNumber.find()) {
            reply.put("code", "100038").put("message", "Numeric value '" + badNumber.group(1) + "' is not recognized");
        } else {
            reply.putArray("data").addArray().add("""
                    {"GlobalStats":{"partitionsTotal":9,"partitionsAssigned":2,"bytesAssigned":%d},"Operations":[[]]}""".formatted(bytes.get()));
        }
        request.reply(reply.has("data") ? 200 : 422, "application/json", reply.toString());
    }

    @Override
    public void close() {
        upstream.close();
    }
}
