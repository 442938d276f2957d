package dev.sluice.admin.explain;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.call.Rehearsal;
import dev.sluice.core.call.ToolRequest;
import dev.sluice.core.call.Visit;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import java.util.function.Function;
import java.util.function.Supplier;

/** For those who write a server's policies. Nothing runs, and nothing is logged or used up. */
public final class ExplainService {
    private final Supplier<Registry> registry;
    private final Function<String, Caller> callers;
    private final Rehearsal rehearsal;

    public record Question(String user, String server, String tool, RawJson arguments) {}

    /** {@code callers} gives a user by name, with the groups that they were last known to be in. */
    public ExplainService(Supplier<Registry> registry, Function<String, Caller> callers, Rehearsal rehearsal) {
        this.registry = registry;
        this.callers = callers;
        this.rehearsal = rehearsal;
    }

    public Rehearsal.Report explain(Member member, Question question) {
        new Permissions(registry.get(), member).managedServer(question.server);
        return explain(question);
    }

    public Rehearsal.Report explain(Question question) {
        Registry current = registry.get();
        if (!question.arguments.isObject()) {
            throw AdminException.invalid("The arguments must be a JSON object.");
        }
        return rehearsal.of(
                visit(current, question),
                new ToolRequest(question.tool, question.arguments, RawJson.EMPTY_OBJECT, null, null));
    }

    private Visit visit(Registry current, Question question) {
        try {
            Mount server = current.mount(question.server)
                    .orElseGet(
                            () -> Values.reference("server", current.servers()).apply(question.server));
            return new Visit(
                    current,
                    server,
                    current.directory().member(callers.apply(current.directory().userName(question.user))),
                    0);
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid(String.valueOf(e.getMessage()));
        }
    }
}
