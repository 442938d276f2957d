package dev.sluice.core.upstream;

import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Namesakes;
import dev.sluice.core.json.RawJson;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The running calls whose clients can be asked for input, by legacy session. Servers on the TypeScript SDK ask on the
 * session's listening stream unless their author names the call, so whose question it is must be worked out.
 */
final class AskableCalls {
    private static final Executor AT_ONCE = Runnable::run;

    /** The upstream may go on with a call that was stopped, and its question must not pass for another call's. */
    private static final Executor ONCE_IT_HAS_STOPPED = CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES, AT_ONCE);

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
        return Futures.attempt(send).whenComplete((result, failure) -> {
            boolean isAnswered = failure == null || Futures.cause(failure) instanceof RejectedException;
            (isAnswered ? AT_ONCE : ONCE_IT_HAS_STOPPED).execute(() -> running.remove(key, call));
        });
    }

    /** Empty unless the session has exactly one. */
    Optional<RpcExchange> onlyOneOf(Link link) {
        return running.only(new Key(link)).filter(call -> !call.result().isDone());
    }
}
