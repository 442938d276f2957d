package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ListKind;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.vault.Vault;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Speaks MCP to upstreams of either era, and gives every request an id of its own, so that clients' ids never meet.
 * Requests fail with {@link ProblemException}, with an {@link RpcException} to relay, or with
 * {@link NotConnectedException} if the grant ends on the way.
 */
public final class UpstreamClient {
    private final Requests requests;
    private final Feeds feeds;

    public UpstreamClient(Transport transport, Vault vault) {
        this.requests = new Requests(transport, vault);
        this.feeds = new Feeds(requests);
    }

    public CompletableFuture<RawJson> call(Target target, Order order, Execution execution) {
        return requests.send(target, link -> {
            if (link.session().modern()) {
                return translatingErrors(target, order, new Rounds(requests, order, execution).start(link));
            }
            RawJson id = Link.nextId();
            Outgoing request = Outgoing.of(
                    link, id, order.operation().method(), order.params().apply(id));
            RpcExchange call =
                    new RpcExchange(link, request, target.max().callTime(), execution.progress(), order.audience());
            CompletableFuture<RawJson> result = requests.askable.during(link, call, () -> execution.start(call));
            return order.operation() == Operation.TOOL ? result : translatingErrors(target, order, result);
        });
    }

    /** Every page of the list. */
    public CompletableFuture<List<RawJson>> list(Target target, ListKind kind) {
        return new Pages(requests, target, kind).read();
    }

    public Feeds feeds() {
        return feeds;
    }

    private static CompletableFuture<RawJson> translatingErrors(
            Target target, Order order, CompletableFuture<RawJson> result) {
        return Futures.recover(
                result,
                RejectedException.class,
                rejected -> failedFuture(Failures.translated(target, order, rejected)));
    }
}
