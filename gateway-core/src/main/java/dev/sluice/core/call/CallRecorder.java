package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.RefusalLog;
import dev.sluice.core.log.Settlement;
import dev.sluice.core.problem.Excerpt;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/** Writes calls to the log and tells the observer how they end. */
public final class CallRecorder {
    private static final int MAX_DETAIL = 300;
    private static final String UNSCREENED = "{\"withheld\":\"could not be screened\"}";

    private final Ledger ledger;
    private final RefusalLog refusals;
    private final Screen screen;
    private final CallObserver observer;

    public CallRecorder(Ledger ledger, Screen screen, CallObserver observer, InstantSource clock) {
        this.ledger = ledger;
        this.refusals = new RefusalLog(ledger, clock);
        this.screen = screen;
        this.observer = observer;
    }

    CompletableFuture<Long> admit(ToolCall call) {
        return screen.argumentsAsync(call)
                .thenCompose(arguments ->
                        ledger.admit(call.entry(arguments), call.visit().revision(), call.claims()));
    }

    CompletableFuture<RawJson> settle(ToolCall call, long id, Ending ending) {
        ledger.settle(new Settlement(id, logged(call, ending), ending.mayHaveRun()), call.claims());
        return end(call, ending);
    }

    CompletableFuture<RawJson> refuse(ToolCall call, Ending ending) {
        return screen.argumentsAsync(call)
                .exceptionally(overloaded -> UNSCREENED)
                .thenCompose(arguments -> {
                    refusals.record(call.entry(arguments), logged(call, ending));
                    return end(call, ending);
                });
    }

    /** A cause may quote the caller or the upstream, and screening a reply adds notes. */
    private CallEnding logged(ToolCall call, Ending ending) {
        CallEnding logged = ending.logged();
        String detail = logged.detail() == null ? null : Excerpt.of(screen.text(call, logged.detail()), MAX_DETAIL);
        return new CallEnding(
                logged.outcome(), detail, logged.duration(), logged.queryId(), call.notes(), logged.estimatedCredits());
    }

    private CompletableFuture<RawJson> end(ToolCall call, Ending ending) {
        observer.onEnd(call.server().name(), call.knownToolName(), ending.logged());
        return ending.reply();
    }
}
