package dev.sluice.core.upstream;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One call to a modern upstream, which may ask for input and be sent the call again with the answers. */
final class Rounds {
    private static final int MAX_ROUNDS = 20;

    /** For a round that asks nothing, which is a server's way to say "not yet". */
    private static final Executor SHORTLY = CompletableFuture.delayedExecutor(250, TimeUnit.MILLISECONDS);

    private static final Set<String> MODERN_ONLY =
            Set.of("resultType", "ttlMs", "cacheScope", Mcp.META, "structuredContent");

    private final Requests requests;
    private final Order order;
    private final Execution execution;
    private final long began = System.nanoTime();

    Rounds(Requests requests, Order order, Execution execution) {
        this.requests = requests;
        this.order = order;
        this.execution = execution;
    }

    CompletableFuture<RawJson> start(Link link) {
        return send(link, RawJson.EMPTY_OBJECT).thenCompose(result -> after(link.target(), result, 1));
    }

    private CompletableFuture<RawJson> send(Link link, RawJson continuation) {
        RawJson id = Link.nextId();
        ObjectText params = ObjectText.copyOf(RawJson.of(order.params().apply(id)), key -> false);
        continuation.members().forEach(params::put);
        Outgoing request = Outgoing.modern(
                link.target(),
                id,
                order.operation().method(),
                RawJson.of(params),
                order.mirrored(),
                order.audience().logLevel());
        return execution.start(
                new RpcExchange(link, request, timeLeft(link.target()), execution.progress(), order.audience()));
    }

    private CompletableFuture<RawJson> after(Target target, RawJson result, int round) {
        String type = requireNonNullElse(result.get("resultType").string(), "complete");
        if (type.equals("complete")) {
            return completedFuture(order.forModernClient() ? result : forLegacyClient(result));
        }
        if (!type.equals("input_required")) {
            throw unfinished(target, "answered with a kind of result that Sluice did not ask for, such as a task");
        }
        if (round == MAX_ROUNDS) {
            throw unfinished(target, "was still asking for input after %d rounds".formatted(MAX_ROUNDS));
        }
        return execution
                .await(answers(target, target.withoutCredential(result.get("inputRequests"))))
                .thenCompose(continuation -> resume(target, continuation, result.get("requestState")))
                .thenCompose(next -> after(target, next, round + 1));
    }

    private CompletableFuture<ObjectText> answers(Target target, RawJson asked) {
        if (asked.members().isEmpty()) {
            return CompletableFuture.supplyAsync(ObjectText::new, SHORTLY);
        }
        if (asked.members().size() > RpcExchange.MAX_REQUESTS) {
            throw unfinished(target, "asked more than %d questions at once".formatted(RpcExchange.MAX_REQUESTS));
        }
        if (!asked.members().values().stream().allMatch(target::mayAsk)) {
            throw unfinished(
                    target, "asked for input that this client cannot give, or that the server's entry does not expose");
        }
        return Futures.branch(
                order.audience().ask(asked).orTimeout(timeLeft(target).toNanos(), TimeUnit.NANOSECONDS),
                given -> completedFuture(new ObjectText().put("inputResponses", given)),
                failure -> failedFuture(
                        failure instanceof RpcException || failure instanceof TimeoutException
                                ? unfinished(target, "asked for input, and the client gave none")
                                : failure));
    }

    /** However a later round fails, an earlier one has been received. */
    private CompletableFuture<RawJson> resume(Target target, ObjectText continuation, RawJson state) {
        RawJson fields = RawJson.of(state.isString() ? continuation.put("requestState", state) : continuation);
        return Futures.recover(
                requests.send(
                        target,
                        link -> link.session().modern()
                                ? send(link, fields)
                                : failedFuture(unfinished(target, "changed its protocol in the middle of the call"))),
                ProblemException.class,
                failure -> failedFuture(Execution.midway(failure)));
    }

    private Duration timeLeft(Target target) {
        Duration left = target.max().callTime().minusSeconds(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began));
        if (left.isNegative() || left.isZero()) {
            throw unfinished(target, "did not finish within the time limit (max.call_time)");
        }
        return left;
    }

    /** Before 2026-07-28, {@code structuredContent} had to be an object. */
    private static RawJson forLegacyClient(RawJson result) {
        ObjectText plain = ObjectText.copyOf(result, MODERN_ONLY::contains);
        RawJson structured = result.get("structuredContent");
        if (structured.isPresent()) {
            plain.put(
                    "structuredContent",
                    structured.isObject() ? structured : new ObjectText().put("result", structured));
        }
        ObjectText meta = ObjectText.copyOf(result.get(Mcp.META), Mcp.SERVER_INFO::equals);
        return JsonReader.LENIENT.read((meta.isEmpty() ? plain : plain.put(Mcp.META, meta)).toBytes(), 1);
    }

    private static ProblemException unfinished(Target target, String how) {
        return new ProblemException(
                Problem.outcomeUnknown("'%s' %s.".formatted(target.server().name(), how)));
    }
}
