package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.change.StaleException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.upstream.Execution;
import dev.sluice.core.upstream.UpstreamClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every tool call, and every use of a prompt or a resource, in order:
 *
 * <pre>access → pause → credential → resolve tool → stages → admit → send once → screen → record outcome</pre>
 *
 * <p>Deciding changes nothing and, on cache hits, does not leave the caller's thread. Admitting is a warm call's only
 * wait for the store: it confirms that the caches were current, takes the call's claims and writes its row, or does
 * none of that.
 */
public final class CallPath {
    private final Resolver resolver;
    private final List<Stage> stages;
    private final Sender sender;
    private final Offerings offerings;
    private final Revisions revisions;
    private final Screen screen;
    private final CallRecorder recorder;
    private final Map<ToolCall, Execution> underWay = new ConcurrentHashMap<>();

    public CallPath(
            Resolver resolver,
            List<Stage> stages,
            UpstreamClient upstream,
            Revisions revisions,
            Screen screen,
            CallRecorder recorder) {
        this.resolver = resolver;
        this.stages = List.copyOf(stages);
        this.sender = new Sender(upstream, resolver, stages, revisions, screen);
        this.offerings = new Offerings(resolver, upstream, screen);
        this.revisions = revisions;
        this.screen = screen;
        this.recorder = recorder;
        resolver.onPauses(() -> underWay.forEach(this::stopIfPaused));
    }

    /**
     * Gives the tool's result, or Sluice's own. Fails with an {@link RpcException} for the client, with
     * {@link CancellationException}, or with whatever the visitor is no longer let in for.
     */
    public CompletableFuture<RawJson> call(Visitor visitor, ToolRequest request, Execution execution) {
        return call(visitor, request, execution, any -> null);
    }

    /** The headers of the HTTP request may name a trace to continue. */
    public CompletableFuture<RawJson> call(
            Visitor visitor, ToolRequest request, Execution execution, Function<String, @Nullable String> headers) {
        Trace trace = recorder.trace(request, headers);
        CompletableFuture<RawJson> reply = visitor.attempt(
                visit -> attempt(visitor, ToolCall.of(visit, request).under(trace), execution));
        return trace.isOn() ? reply.whenComplete((result, failure) -> trace.end()) : reply;
    }

    /** Ends every call under way, as a pause would. */
    public void stopAll(String cause) {
        underWay.values()
                .forEach(execution -> execution.stop(fate ->
                        fate == Problem.Fate.DID_NOT_RUN ? Problem.unavailable(cause) : Problem.outcomeUnknown(cause)));
    }

    /** What servers say outside calls, behind the same screen. */
    public Offerings offerings() {
        return offerings;
    }

    private CompletableFuture<RawJson> attempt(Visitor visitor, ToolCall call, Execution execution) {
        // Noted before it is decided, so that no pause falls between the decision and the sending.
        underWay.put(call, execution);
        CompletableFuture<Long> admitted = Futures.attempt(() -> resolver.resolve(call))
                .thenCompose(resolved -> inspect(call, 0))
                .thenCompose(inspected -> recorder.admit(call));
        return Futures.branch(
                        admitted, id -> run(visitor, call, id, execution), cause -> turnAway(call, cause, execution))
                .whenComplete((result, failure) -> underWay.remove(call));
    }

    private CompletableFuture<Void> inspect(ToolCall call, int from) {
        for (int i = from; i < stages.size() && !call.course().isAnsweredElsewhere(); i++) {
            CompletableFuture<Void> inspected = stages.get(i).inspect(call);
            if (!inspected.isDone() || inspected.isCompletedExceptionally()) {
                int next = i + 1;
                return call.trace().during(stages.get(i).name(), inspected).thenCompose(passed -> inspect(call, next));
            }
        }
        return Stage.PROCEED;
    }

    private CompletableFuture<RawJson> run(Visitor visitor, ToolCall call, long id, Execution execution) {
        boolean watched = screen.watches(call);
        if (watched) {
            execution.screenWith(message -> screen.inspect(call, message));
        }
        CompletableFuture<RawJson> answer = Futures.attempt(() -> call.course()
                .start(
                        id,
                        execution,
                        () -> call.trace()
                                .sending(
                                        call.toolName(),
                                        call.server().url(),
                                        () -> sender.send(visitor, call, execution))));
        return answer.thenApply(result -> Ending.answered(call, result))
                .exceptionally(failure -> Ending.failed(call, Futures.cause(failure), execution.wasSent()))
                .thenCompose(ending -> watched ? ending.through(screen, call) : completedFuture(ending))
                .thenCompose(ending -> {
                    CompletableFuture<RawJson> reply = recorder.settle(call, id, ending);
                    return ending.logged().outcome() == Outcome.OK
                                    && call.course().mayHaveSequel()
                            ? follow(visitor, new Parent(id, call, answer.join()), reply.join(), execution)
                            : reply;
                });
    }

    /** A sequel takes this same path from the start. */
    private CompletableFuture<RawJson> follow(Visitor visitor, Parent parent, RawJson reply, Execution execution) {
        Optional<Sequel> sequel = parent.call().course().sequelTo(parent.result());
        if (sequel.isEmpty()) {
            return completedFuture(reply);
        }
        execution.reset();
        return visitor.attempt(visit -> attempt(
                        visitor,
                        ToolCall.following(visit, parent, sequel.get())
                                .under(parent.call().trace()),
                        execution))
                .exceptionally(failure -> Sequel.failed(Futures.cause(failure)))
                .thenApply(second -> Sequel.combine(reply, second));
    }

    /** A refusal may rest on a stale cache just as an admission may, so it is confirmed too. */
    private CompletableFuture<RawJson> turnAway(ToolCall call, Throwable cause, Execution execution) {
        CompletableFuture<Detour.Reply> detour = revisions
                .confirm(call.visit().revision())
                .thenCompose(confirmed -> cause instanceof Detour way ? way.follow(execution) : failedFuture(cause));
        return Futures.branch(
                detour, reply -> recorder.refuse(call, Ending.diverted(call, reply)), reason -> refuse(call, reason));
    }

    private CompletableFuture<RawJson> refuse(ToolCall call, Throwable cause) {
        if (cause instanceof StaleException) {
            return failedFuture(cause);
        }
        if (cause instanceof UnknownToolException && ConnectTool.isCalled(call)) {
            return completedFuture(ConnectTool.alreadyConnected(call.visit()));
        }
        Ending ending = Ending.refused(call, cause);
        // A failed handshake or listing quotes the upstream.
        return ending.logged().outcome() == Outcome.UPSTREAM && screen.watches(call)
                ? ending.through(screen, call).thenCompose(screened -> recorder.refuse(call, screened))
                : recorder.refuse(call, ending);
    }

    private void stopIfPaused(ToolCall call, Execution execution) {
        var unused = resolver.pause(call).thenAccept(pause -> pause.ifPresent(found -> execution.stop(found::problem)));
    }
}
