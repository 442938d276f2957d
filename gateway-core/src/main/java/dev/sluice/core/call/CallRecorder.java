package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.RefusalLog;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.trace.Tracing;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes calls to the log and tells the observer how they end. */
public final class CallRecorder {
    private static final int MAX_DETAIL = 300;
    private static final String UNSCREENED = "{\"withheld\":\"could not be screened\"}";

    private final Ledger ledger;
    private final RefusalLog refusals;
    private final Screen screen;
    private final CallObserver observer;
    private final Tracing tracing;

    public CallRecorder(Ledger ledger, Screen screen, CallObserver observer, Tracing tracing, InstantSource clock) {
        this.tracing = tracing;
        this.ledger = ledger;
        this.refusals = new RefusalLog(ledger, clock);
        this.screen = screen;
        this.observer = observer;
    }

    Trace trace(ToolRequest request, Function<String, @Nullable String> headers) {
        return tracing.start(request.operation().method(), request.params().get(Mcp.META), headers);
    }

    CompletableFuture<Long> admit(ToolCall call) {
        return screen.argumentsAsync(call)
                .thenCompose(arguments ->
                        ledger.admit(call.entry(arguments), call.visit().revision(), call.claims()));
    }

    CompletableFuture<RawJson> settle(ToolCall call, long id, Ending ending) {
        ledger.settle(new Settlement(id, logged(call, ending), ending.mayHaveRun()), call.claims());
        return end(call, Decision.ALLOWED, ending);
    }

    CompletableFuture<RawJson> refuse(ToolCall call, Ending ending) {
        return screen.argumentsAsync(call)
                .exceptionally(overloaded -> UNSCREENED)
                .thenCompose(arguments -> {
                    refusals.record(call.entry(arguments), logged(call, ending));
                    return end(call, Decision.against(ending.logged().outcome()), ending);
                });
    }

    /** A cause may quote the caller or the upstream, and screening a reply adds notes. */
    private CallEnding logged(ToolCall call, Ending ending) {
        CallEnding logged = ending.logged();
        String detail = logged.detail() == null ? null : Excerpt.of(screen.text(call, logged.detail()), MAX_DETAIL);
        return new CallEnding(
                logged.outcome(), detail, logged.duration(), logged.queryId(), call.notes(), logged.estimatedCredits());
    }

    private CompletableFuture<RawJson> end(ToolCall call, Decision decision, Ending ending) {
        if (call.trace().isOn()) {
            call.trace().describe(call.knownToolName(), call.recorded(), decision, logged(call, ending));
        }
        observer.onEnd(call.server().name(), call.knownToolName(), ending.logged());
        return ending.reply();
    }
}
