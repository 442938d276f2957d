package dev.sluice.admin.console.playground;

import dev.sluice.admin.service.AdminException;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.call.ToolRequest;
import dev.sluice.core.call.Visit;
import dev.sluice.core.call.Visitor;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.upstream.Execution;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Lists and calls as any client would, so every policy applies and every call is logged. Blocks. */
public final class Playground {
    private static final String CLIENT = "playground";
    /** Each holds a thread that the other pages need too. */
    private static final int MOST_AT_ONCE = 8;

    private final Supplier<Registry> registry;
    private final Revisions revisions;
    private final ToolLists lists;
    private final CallPath path;
    private final Semaphore running = new Semaphore(MOST_AT_ONCE);

    public Playground(Supplier<Registry> registry, Revisions revisions, ToolLists lists, CallPath path) {
        this.registry = registry;
        this.revisions = revisions;
        this.lists = lists;
        this.path = path;
    }

    List<JsonNode> tools(Member member, String server) {
        return Futures.await(lists.visible(visit(member, server, revisions.known()), Set.of())).stream()
                .map(tool -> RawJson.of(tool).tree())
                .toList();
    }

    RawJson call(Member member, String server, String tool, RawJson arguments) {
        Visitor visitor = attempt -> revisions.consistently(revision -> attempt.apply(visit(member, server, revision)));
        if (!running.tryAcquire()) {
            throw new AdminException(
                    429, "The playground is running %d calls already. Try again shortly.".formatted(MOST_AT_ONCE));
        }
        try {
            return Futures.await(path.call(
                    visitor,
                    new ToolRequest(tool, arguments, RawJson.EMPTY_OBJECT, CLIENT, null),
                    new Execution(null)));
        } finally {
            running.release();
        }
    }

    private Visit visit(Member member, String server, long revision) {
        Registry now = registry.get();
        Mount mount = now.mount(server).orElseThrow(() -> AdminException.notFound("server", server));
        Visit visit = new Visit(now, mount, now.directory().member(member.caller()), revision);
        visit.requireAccess();
        return visit;
    }
}
