package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Json;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Cortex Agent that answers by searching tickets, and the three tools that any agent adds to a server. */
final class AgentTools {
    private static final int TICKETS_CITED = 5;

    private record Run(String user, String status, ObjectNode answer) {}

    private final Map<String, Run> runs = Bounded.map();
    private final SearchTool search;

    AgentTools(SearchTool search) {
        this.search = search;
    }

    ObjectNode ask(Caller caller, JsonNode arguments) {
        if (arguments.has("thread_id") != arguments.has("parent_message_id")) {
            throw new Tool.Failure("The arguments 'thread_id' and 'parent_message_id' must be sent together.");
        }
        String thread = arguments.has("thread_id")
                ? Tool.required(arguments, "thread_id")
                : UUID.randomUUID().toString();
        ObjectNode answer = answer(search.search(caller, Tool.required(arguments, "text")));
        if (!arguments.path("background").asBoolean(false)) {
            return Tool.text(answer.put("thread_id", thread).toString());
        }
        String id = UUID.randomUUID().toString();
        runs.put(id, new Run(caller.user(), "completed", answer));
        return Tool.text(Json.object(
                        "run_id",
                        id,
                        "thread_id",
                        thread,
                        "status",
                        "in_progress",
                        "next_step",
                        "Call ASYNC_AGENT_RUN_STATUS with this run_id.")
                .toString());
    }

    ObjectNode status(Caller caller, JsonNode arguments) {
        return Tool.text(Json.object(
                        "run_id",
                        arguments.path("run_id"),
                        "status",
                        find(caller, arguments).status())
                .toString());
    }

    ObjectNode result(Caller caller, JsonNode arguments) {
        Run run = find(caller, arguments);
        ObjectNode result = run.answer().deepCopy().put("status", run.status());
        return Tool.text(result.toString()).set("structuredContent", result);
    }

    ObjectNode cancel(Caller caller, JsonNode arguments) {
        runs.put(
                Tool.required(arguments, "run_id"),
                new Run(find(caller, arguments).user(), "cancelled", Json.object()));
        return status(caller, arguments);
    }

    private Run find(Caller caller, JsonNode arguments) {
        Run run = runs.get(Tool.required(arguments, "run_id"));
        if (run == null || !run.user().equals(caller.user())) {
            throw new Tool.Failure("The run does not exist or not authorized.");
        }
        return run;
    }

    private static ObjectNode answer(List<ObjectNode> tickets) {
        long open = tickets.stream()
                .filter(ticket -> !Json.text(ticket, "STATUS").equals("closed"))
                .count();
        return Json.object(
                "content",
                        List.of(
                                Json.object("type", "thinking", "thinking", Json.object("text", "Search the tickets.")),
                                Json.object("type", "tool_use", "tool_use", Json.object("name", "search_tickets")),
                                Json.object(
                                        "type",
                                        "tool_result",
                                        "tool_result",
                                        Json.object(
                                                "results",
                                                tickets.stream()
                                                        .limit(TICKETS_CITED)
                                                        .toList())),
                                Json.object(
                                        "type",
                                        "text",
                                        "text",
                                        "%d tickets match, and %d of them are not closed."
                                                .formatted(tickets.size(), open))),
                "message_id", UUID.randomUUID());
    }
}
