package dev.sluice.policy.guardrail;

import dev.sluice.core.call.Parent;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.scope.ByServer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The {@code guardrails} section. */
public record Guardrails(ByServer<Guardrail> byServer, Set<String> servers) {
    public static Guardrails read(Section root, Registry registry) {
        Map<String, Guardrail> byName =
                root.named("guardrails", Values::name, (name, entry) -> Guardrail.read(name, entry, registry));
        return new Guardrails(
                new ByServer<>(byName, Guardrail::reach, registry),
                registry.servers().keySet());
    }

    /** False once the call's server has been removed or renamed, and has taken its guardrails with it. */
    boolean knowServerOf(ToolCall call) {
        return servers.contains(call.server().name());
    }

    List<Guardrail> checking(ToolCall call, Side side) {
        return on(call, guardrail -> guardrail.sides().contains(side));
    }

    /** Those whose findings must stay out of the records, whichever side they check. */
    List<Guardrail> hiding(ToolCall call) {
        return on(call, guardrail -> guardrail.action() != Action.REPORT);
    }

    private List<Guardrail> on(ToolCall call, Predicate<Guardrail> wanted) {
        List<Guardrail> all = byServer.of(call.server());
        return all.isEmpty()
                ? all
                : all.stream()
                        .filter(guardrail -> covers(guardrail, call) && wanted.test(guardrail))
                        .toList();
    }

    /** A sequel's result reaches the client as part of its parent's. */
    private static boolean covers(Guardrail guardrail, ToolCall call) {
        Parent parent = call.parent();
        return guardrail.reach().includesTool(call.toolName()) || (parent != null && covers(guardrail, parent.call()));
    }
}
