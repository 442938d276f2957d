package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON-RPC methods of the managed MCP server. */
final class McpMethods {
    private static final List<String> REVISIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    volatile int pageSize = Integer.MAX_VALUE;

    private final Catalog catalog;
    private final Servers servers;
    private final Journal journal;
    private final Duration keepAlive;
    private final ExecutorService threads;
    private final Set<Quirk> quirks;

    McpMethods(
            Catalog catalog,
            Servers servers,
            Journal journal,
            ExecutorService threads,
            Duration keepAlive,
            Set<Quirk> quirks) {
        this.catalog = catalog;
        this.servers = servers;
        this.journal = journal;
        this.threads = threads;
        this.keepAlive = keepAlive;
        this.quirks = quirks;
    }

    boolean isOpenTo(Caller caller, String path) {
        return servers.isOpenTo(caller, path);
    }

    void answer(Exchange exchange, JsonNode request, Caller caller) throws IOException {
        var reply = new Reply(exchange, request, quirks);
        JsonNode params = request.path("params");
        switch (Json.text(request, "method")) {
            case "initialize" -> reply.result(initialize(Json.text(params, "protocolVersion")));
            case "ping" -> reply.result(Json.object());
            case "tools/list" -> list(reply, servers.list(caller, exchange.path()), Json.text(params, "cursor"));
            case "tools/call" -> call(exchange, reply, caller, params);
            default -> {
                if (quirks.contains(Quirk.UNKNOWN_METHOD_AS_400)) {
                    throw McpFault.BAD_PAYLOAD.refusal(quirks);
                }
                reply.error(-32601, "Method not found");
            }
        }
    }

    private static JsonNode initialize(String revision) {
        return Json.object(
                "protocolVersion", REVISIONS.contains(revision) ? revision : REVISIONS.get(0),
                "capabilities", Json.object("tools", Json.object("listChanged", false)),
                "serverInfo",
                        Json.object("name", "ANALYTICS", "title", "Snowflake Server: ANALYTICS", "version", "1.0.0"));
    }

    private void list(Reply reply, List<ObjectNode> tools, String cursor) throws IOException {
        if (!cursor.matches("\\d{0,9}")) {
            reply.error(-32602, "Invalid cursor");
            return;
        }
        int start = cursor.isEmpty() ? 0 : Integer.parseInt(cursor);
        List<ObjectNode> page = tools.stream().skip(start).limit(pageSize).toList();
        ObjectNode result = Json.object("tools", page);
        if (start + page.size() < tools.size()) {
            result.put("nextCursor", String.valueOf(start + page.size()));
        }
        reply.result(result);
    }

    private void call(Exchange exchange, Reply reply, Caller caller, JsonNode params) throws IOException {
        String name = Json.text(params, "name");
        JsonNode arguments = params.path("arguments");
        journal.note(exchange, caller, name, arguments);
        Tool tool = servers.find(caller, exchange.path(), name);
        if (tool != null) {
            reply.await(threads.submit(() -> catalog.call(name, tool, caller, arguments)), keepAlive);
        } else if (quirks.contains(Quirk.UNKNOWN_TOOL_AS_RESULT)) {
            reply.result(Catalog.failed(name, "Unknown tool: " + name));
        } else {
            reply.error(-32602, "Unknown tool: " + name);
        }
    }
}
