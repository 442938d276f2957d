package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.Redactor;
import dev.sluice.core.log.RefusalLog;
import dev.sluice.core.log.Settlement;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/** Writes calls to the log and tells the observer how they end. */
public final class CallRecorder {
    private final Ledger ledger;
    private final RefusalLog refusals;
    private final Redactor redactor;
    private final CallObserver observer;

    public CallRecorder(Ledger ledger, Redactor redactor, CallObserver observer, InstantSource clock) {
        this.ledger = ledger;
        this.refusals = new RefusalLog(ledger, clock);
        this.redactor = redactor;
        this.observer = observer;
    }

    CompletableFuture<Long> admit(ToolCall call) {
        return ledger.admit(call.entry(redactor), call.visit().revision(), call.claims());
    }

    CompletableFuture<RawJson> settle(ToolCall call, long id, Ending ending) {
        ledger.settle(new Settlement(id, ending.logged(), ending.mayHaveRun()), call.claims());
        return end(call, ending);
    }

    CompletableFuture<RawJson> refuse(ToolCall call, Ending ending) {
        refusals.record(call.entry(redactor), ending.logged());
        return end(call, ending);
    }

    private CompletableFuture<RawJson> end(ToolCall call, Ending ending) {
        observer.onEnd(call.server().name(), call.knownToolName(), ending.logged());
        return ending.reply();
    }
}
