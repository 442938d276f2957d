package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.change.StaleException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.Redactor;
import dev.sluice.core.log.RefusalLog;
import dev.sluice.core.upstream.Execution;
import dev.sluice.core.upstream.UpstreamClient;
import dev.sluice.core.vault.Vault;
import java.util.concurrent.CompletableFuture;

/**
 * Every tool call, in order:
 *
 * <pre>access → credential → resolve tool → admit → send once → record outcome</pre>
 *
 * <p>Deciding changes nothing and, on cache hits, does not leave the caller's thread. Admitting is a warm call's only
 * wait for the store: it confirms that the caches were current and writes the call's row, or does neither.
 */
public final class CallPath {
    private final Vault vault;
    private final Catalog catalog;
    private final UpstreamClient upstream;
    private final Revisions revisions;
    private final Ledger ledger;
    private final RefusalLog refusals;
    private final Redactor redactor;
    private final CallObserver observer;

    public CallPath(
            Vault vault,
            Catalog catalog,
            UpstreamClient upstream,
            Revisions revisions,
            Ledger ledger,
            RefusalLog refusals,
            Redactor redactor,
            CallObserver observer) {
        this.vault = vault;
        this.catalog = catalog;
        this.upstream = upstream;
        this.revisions = revisions;
        this.ledger = ledger;
        this.refusals = refusals;
        this.redactor = redactor;
        this.observer = observer;
    }

    /**
     * Gives the tool's result, or Sluice's own. Fails with an {@link RpcException} for the client, with
     * {@link CancellationException}, or with {@link StaleException} if the visit is out of date and nothing was done.
     */
    public CompletableFuture<RawJson> call(Visit visit, ToolRequest request, Execution execution) {
        Call call = new Call(visit, request);
        CompletableFuture<Long> admitted = Futures.attempt(() -> decide(call))
                .thenCompose(decided -> ledger.admit(call.entry(redactor), visit.revision()));
        return Futures.branch(admitted, id -> run(call, id, execution), cause -> confirmAndRefuse(call, cause));
    }

    private CompletableFuture<Void> decide(Call call) {
        Visit visit = call.visit;
        visit.requireAccess();
        // Where new tools are on, only the upstream knows that a name does not exist, so one that is off waits too.
        if (!call.setting.isOnFor(visit.member())
                && !visit.server().tools().newToolsEnabled()
                && !ConnectTool.isCalled(call)) {
            throw new UnknownToolException();
        }
        return vault.credential(visit.member().caller(), visit.server())
                .thenCompose(credential -> catalog.find(call.authorize(credential), visit.member(), call.setting))
                .thenAccept(tool -> {
                    call.resolve(tool.orElseThrow(UnknownToolException::new));
                    if (call.request.headers() != null) {
                        call.request.headers().require(call.tool().definition().mirrored(), call.request.arguments());
                    }
                });
    }

    private CompletableFuture<RawJson> run(Call call, long id, Execution execution) {
        return Futures.attempt(() -> upstream.callTool(
                        call.target(), upstreamId -> call.request.upstreamParams(call.tool(), upstreamId), execution))
                .thenApply(result -> Ending.answered(call, result))
                .exceptionally(failure -> Ending.failed(call, Futures.cause(failure)))
                .thenCompose(ending -> {
                    ledger.settle(id, ending.logged());
                    return end(call, ending);
                });
    }

    /** A refusal may rest on a stale cache just as an admission may, so it is confirmed too. */
    private CompletableFuture<RawJson> confirmAndRefuse(Call call, Throwable cause) {
        return Futures.branch(
                revisions.confirm(call.visit.revision()),
                confirmed -> refuse(call, cause),
                failure -> refuse(call, failure));
    }

    private CompletableFuture<RawJson> refuse(Call call, Throwable cause) {
        if (cause instanceof StaleException) {
            return failedFuture(cause);
        }
        if (cause instanceof UnknownToolException && ConnectTool.isCalled(call)) {
            return completedFuture(ConnectTool.alreadyConnected(call.visit));
        }
        Ending ending = Ending.refused(call, cause);
        refusals.record(call.entry(redactor), ending.logged());
        return end(call, ending);
    }

    private CompletableFuture<RawJson> end(Call call, Ending ending) {
        observer.onEnd(call.visit.server().name(), call.knownToolName(), ending.logged());
        return ending.reply();
    }
}
