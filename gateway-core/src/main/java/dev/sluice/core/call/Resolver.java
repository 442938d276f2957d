package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Credential;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.core.vault.Vault;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds the tool that a caller means, and the credential to call it with. */
public final class Resolver {
    private final Vault vault;
    private final Catalog catalog;
    private final Pauses pauses;

    public Resolver(Vault vault, Catalog catalog, Pauses pauses) {
        this.vault = vault;
        this.catalog = catalog;
        this.pauses = pauses;
    }

    CompletableFuture<Void> resolve(ToolCall call) {
        call.visit().requireAccess();
        if (call.request().operation() != Operation.TOOL) {
            return requireStillAllowed(call)
                    .thenCompose(allowed -> credential(call))
                    .thenAccept(credential -> {
                        call.authorize(credential);
                        call.resolveUnlisted();
                    });
        }
        if (!isOn(call) && ConnectTool.isCalled(call)) {
            return requireUnpaused(call).thenCompose(unpaused -> requireConnected(call.visit()));
        }
        // Where new tools are on, only the upstream knows that a name does not exist, so one that is off waits too.
        if (!isOn(call) && (call.isVirtual() || !call.server().tools().newToolsEnabled())) {
            throw new UnknownToolException();
        }
        return requireUnpaused(call)
                .thenCompose(unpaused -> credential(call))
                .thenCompose(credential -> catalog.find(call.authorize(credential), call.member(), call.setting()))
                .thenAccept(tool -> {
                    call.resolve(tool.orElseThrow(UnknownToolException::new));
                    MirroredHeaders headers = call.request().headers();
                    if (headers != null) {
                        headers.require(call.tool().definition().mirrored(), call.arguments());
                    }
                });
    }

    /** What must hold at every step of a call, and not only when it is admitted. */
    CompletableFuture<Void> requireStillAllowed(ToolCall call) {
        call.visit().requireAccess();
        if (!call.request().isExposedAt(call.visit())) {
            throw RpcException.invalidParams("This server does not expose what the request is about.");
        }
        if (!isOn(call)) {
            throw new UnknownToolException();
        }
        return requireUnpaused(call);
    }

    /** Always fails: with the links that are still needed, or else as for a tool that is not there. */
    private CompletableFuture<Void> requireConnected(Visit visit) {
        return Futures.all(visit.mount().sources().stream()
                        .filter(Server::isPerUser)
                        .map(source -> Futures.recover(
                                vault.credential(visit.member().caller(), source)
                                        .thenApply(connected -> List.<Server>of()),
                                NotConnectedException.class,
                                unconnected -> completedFuture(List.of(source))))
                        .toList())
                .thenAccept(each -> {
                    List<Server> unconnected =
                            each.stream().flatMap(List::stream).toList();
                    throw unconnected.isEmpty()
                            ? new UnknownToolException()
                            : new ProblemException(ConnectTool.notConnected(visit, unconnected));
                });
    }

    static boolean isOn(ToolCall call) {
        return call.setting().isOnFor(call.member());
    }

    CompletableFuture<Void> requireUnpaused(ToolCall call) {
        return pause(call).thenAccept(pause -> {
            if (pause.isPresent()) {
                throw new ProblemException(pause.get().problem(Problem.Fate.DID_NOT_RUN));
            }
        });
    }

    /** That a tool is paused is not told to somebody for whom it does not exist. */
    CompletableFuture<Optional<Pause>> pause(ToolCall call) {
        String tool = isOn(call) ? call.toolName() : null;
        CompletableFuture<Optional<Pause>> atSource = pauses.find(call.server().name(), tool, call.user());
        return call.isVirtual()
                ? atSource.thenCombine(
                        pauses.find(call.visit().mount().name(), tool, call.user()),
                        (first, second) -> first.or(() -> second))
                : atSource;
    }

    void onPauses(Runnable listener) {
        pauses.onChange(listener);
    }

    CompletableFuture<Credential> credential(ToolCall call) {
        return call.trace().during("credential", vault.credential(call.member().caller(), call.server(), call.trace()));
    }
}
