package dev.sluice.core.call;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Execution;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How an admitted call gets its answer, and what comes of it. Unless a stage says otherwise, it is sent and that is all. */
public final class Course {
    private @Nullable Long earlierCallId;
    private @Nullable Function<Execution, CompletableFuture<RawJson>> elsewhere;
    private @Nullable Consumer<Running> watcher;
    private @Nullable Function<RawJson, Optional<Sequel>> sequel;

    Course() {}

    /** Takes an earlier call's answer. Nothing is sent, so the remaining stages are skipped and nothing is claimed. */
    public void answerFrom(long callId, Function<Execution, CompletableFuture<RawJson>> answer) {
        earlierCallId = callId;
        elsewhere = answer;
    }

    /** The watcher is called just before the call is sent. */
    public void watch(Consumer<Running> next) {
        watcher = next;
    }

    /** Asked once the call has succeeded, with its result before any screening. */
    public void followWith(Function<RawJson, Optional<Sequel>> next) {
        sequel = next;
    }

    @Nullable
    Long earlierCallId() {
        return earlierCallId;
    }

    boolean isAnsweredElsewhere() {
        return elsewhere != null;
    }

    public boolean mayHaveSequel() {
        return sequel != null;
    }

    Optional<Sequel> sequelTo(RawJson result) {
        return requireNonNull(sequel).apply(result);
    }

    CompletableFuture<RawJson> start(long id, Execution execution, Supplier<CompletableFuture<RawJson>> send) {
        if (elsewhere != null) {
            return elsewhere.apply(execution);
        }
        if (watcher == null) {
            return send.get();
        }
        CompletableFuture<Void> watching = new CompletableFuture<>();
        CompletableFuture<RawJson> result = watching.thenCompose(ready -> send.get());
        watcher.accept(new Running(id, execution, result));
        watching.complete(null);
        return result;
    }
}
