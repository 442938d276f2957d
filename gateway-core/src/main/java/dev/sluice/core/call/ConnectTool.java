package dev.sluice.core.call;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Problem;

/** Stands in for a server's tools until the user has consented, so that an agent can tell them what to do. */
final class ConnectTool {
    private static final String NAME = "connect";

    private ConnectTool() {}

    static boolean isCalled(ToolCall call) {
        return call.server().isPerUser() && call.request().name().equals(NAME);
    }

    static JsonText definition(Visit visit) {
        return new ObjectText()
                .put("name", NAME)
                .put("title", "Connect to " + visit.server().name())
                .put(
                        "description",
                        "The tools of '%s' appear once the user has connected their own account. %s"
                                .formatted(visit.server().name(), instruction(visit)))
                .put("inputSchema", new ObjectText().put("type", "object").put("properties", RawJson.EMPTY_OBJECT))
                .put("annotations", new ObjectText().put("readOnlyHint", true));
    }

    static Problem notConnected(Visit visit) {
        return Problem.refused(
                Problem.Reason.NOT_CONNECTED,
                "%s has not connected to '%s', or the connection has ended."
                        .formatted(visit.user().name(), visit.server().name()),
                instruction(visit));
    }

    static RawJson alreadyConnected(Visit visit) {
        return RawJson.of(ToolResults.saying(
                "%s is connected to '%s'. If its tools do not show, reconnect this MCP server in the client."
                        .formatted(visit.user().name(), visit.server().name()),
                false));
    }

    /** The link stands between spaces, so that no punctuation is taken for part of it. */
    private static String instruction(Visit visit) {
        return "Ask the user to open %s in a browser and consent, then try again."
                .formatted(visit.registry()
                        .publicUrl()
                        .connect(visit.server().name(), visit.user().id()));
    }
}
