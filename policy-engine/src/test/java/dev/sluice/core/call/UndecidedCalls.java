package dev.sluice.core.call;

import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.vault.Credential;
import java.util.List;
import java.util.Set;

/** Calls as a stage first meets them, for testing one stage without the path around it. */
public final class UndecidedCalls {
    private UndecidedCalls() {}

    public static ToolCall to(Registry registry, String server, String tool, String arguments) {
        Caller caller = new Caller(new User("u1", "ana@example.com"), Set.of(), Scope.MCP, "token:test");
        Visit visit = new Visit(registry, registry.server(server).orElseThrow(), new Member(caller, Set.of()), 0);
        return ToolCall.of(visit, new ToolRequest(tool, RawJson.trusted(arguments), RawJson.EMPTY_OBJECT, null, null));
    }

    public static ToolCall authorized(ToolCall call) {
        call.authorize(Credential.NONE);
        return call;
    }

    public static List<String> notes(ToolCall call) {
        return call.notes();
    }
}
