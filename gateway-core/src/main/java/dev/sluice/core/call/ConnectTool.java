package dev.sluice.core.call;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Server;
import java.util.List;
import java.util.stream.Collectors;

/** Stands in for a server's tools until the user has consented, so that an agent can tell them what to do. */
final class ConnectTool {
    private static final String NAME = Mount.CONNECT_TOOL;

    private ConnectTool() {}

    static boolean isCalled(ToolCall call) {
        return call.request().name().equals(NAME)
                && call.visit().mount().sources().stream().anyMatch(Server::isPerUser);
    }

    static JsonText definition(Visit visit, List<Server> unconnected) {
        return new ObjectText()
                .put("name", NAME)
                .put("title", "Connect to " + names(unconnected))
                .put(
                        "description",
                        "The tools of %s appear once the user has connected their own account. %s"
                                .formatted(names(unconnected), instruction(visit, unconnected)))
                .put("inputSchema", new ObjectText().put("type", "object").put("properties", RawJson.EMPTY_OBJECT))
                .put("annotations", new ObjectText().put("readOnlyHint", true));
    }

    static Problem notConnected(Visit visit, List<Server> unconnected) {
        return Problem.refused(
                Problem.Reason.NOT_CONNECTED,
                "%s has not connected to %s, or the connection has ended."
                        .formatted(visit.user().name(), names(unconnected)),
                instruction(visit, unconnected));
    }

    static RawJson alreadyConnected(Visit visit) {
        return RawJson.of(ToolResults.saying(
                "%s is connected to '%s'. If its tools do not show, reconnect this MCP server in the client."
                        .formatted(visit.user().name(), visit.mount().name()),
                false));
    }

    private static String names(List<Server> servers) {
        return servers.stream().map(server -> "'" + server.name() + "'").collect(Collectors.joining(" and "));
    }

    /** Each link stands between spaces, so that no punctuation is taken for part of it. */
    private static String instruction(Visit visit, List<Server> servers) {
        return servers.stream()
                .map(server -> visit.registry()
                        .publicUrl()
                        .connect(server.name(), visit.user().id())
                        .toString())
                .collect(Collectors.joining(
                        " and ", "Ask the user to open ", " in a browser and consent, then try again."));
    }
}
