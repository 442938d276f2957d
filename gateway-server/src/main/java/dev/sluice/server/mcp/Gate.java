package dev.sluice.server.mcp;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.auth.oauth.Resources;
import dev.sluice.core.call.Visit;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.Authenticator;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds out who is calling which server. Who they are comes first, so that strangers cannot learn servers' names. */
public final class Gate {
    private final Authenticator authenticator;
    private final Supplier<Registry> registry;
    private final Revisions revisions;

    public Gate(Authenticator authenticator, Supplier<Registry> registry, Revisions revisions) {
        this.authenticator = authenticator;
        this.registry = registry;
        this.revisions = revisions;
    }

    /** From caches. What is then decided must confirm the visit's revision; a refusal here has confirmed it. */
    CompletableFuture<Visit> enter(String token, String server) {
        return revisions.consistently(revision -> enter(token, server, revision));
    }

    /** Acts for the visitor, and again as they then are for as long as the action finds its visit stale. */
    <T> CompletableFuture<T> act(String token, Visit visit, Function<Visit, CompletableFuture<T>> action) {
        return revisions.consistently(revision -> revision == visit.revision()
                ? action.apply(visit)
                : enter(token, visit.mount().name(), revision).thenCompose(action));
    }

    /** For anything but a tool call, which confirms as it is admitted and logs its own refusal. */
    CompletableFuture<Visit> admit(String token, Visit visit) {
        return act(
                token,
                visit,
                current -> revisions.confirm(current.revision()).thenApply(confirmed -> {
                    current.requireAccess();
                    return current;
                }));
    }

    /** Tells a client that has no good token where to get one. */
    String challenge(String server) {
        return Resources.challenge(registry.get().publicUrl(), server);
    }

    private CompletableFuture<Visit> enter(String token, String server, long revision) {
        Registry snapshot = registry.get();
        return authenticator
                .authenticate(token)
                .thenApply(caller -> visit(snapshot, caller, server, revision))
                .exceptionallyCompose(
                        refusal -> revisions.confirm(revision).thenCompose(confirmed -> failedFuture(refusal)));
    }

    private static Visit visit(Registry snapshot, Caller caller, String name, long revision) {
        caller.requireAudience(name);
        if (caller.scope() != Scope.MCP) {
            throw RpcException.refused(403, "This token is for the API. Calling tools needs one of scope mcp.");
        }
        Mount server = snapshot.mount(name)
                .orElseThrow(() ->
                        RpcException.refused(404, "There is no server named '%s'.".formatted(Excerpt.of(name, 64))));
        return new Visit(snapshot, server, snapshot.directory().member(caller), revision);
    }
}
