package dev.sluice.core.upstream;

import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Namesakes;
import dev.sluice.core.json.RawJson;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The running calls whose clients can be asked for input, by legacy session. Servers on the TypeScript SDK ask on the
 * session's listening stream unless their author names the call, so whose question it is must be worked out.
 */
final class AskableCalls {
    private final Namesakes<Key, RpcExchange> running = new Namesakes<>();

    private record Key(String userId, String server, Session session) {
        Key(Link link) {
            this(link.target().user().id(), link.target().server().name(), link.session());
        }
    }

    /** Notes the call from before it is sent until it ends. */
    CompletableFuture<RawJson> during(Link link, RpcExchange call, Supplier<CompletableFuture<RawJson>> send) {
        if (link.target().abilities().isEmpty() || link.session().id() == null) {
            return send.get();
        }
        Key key = new Key(link);
        running.add(key, call);
        return Futures.attempt(send).whenComplete((result, failure) -> running.remove(key, call));
    }

    /** Empty unless the session has exactly one. */
    Optional<RpcExchange> onlyOneOf(Link link) {
        return running.only(new Key(link));
    }
}
