package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.upstream.Audience;
import dev.sluice.core.upstream.Execution;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands between an upstream and the client while a call runs. What the upstream says passes the screen, in order, and
 * what the client answers passes the check.
 */
final class Intermediary implements Audience {
    private static final int MAX_WAITING_LOGS = 1_000;

    private final Audience client;
    private final Function<RawJson, CompletableFuture<RawJson>> screen;
    private final Function<RawJson, CompletableFuture<RawJson>> check;
    private final AtomicInteger waitingLogs = new AtomicInteger();
    private volatile CompletableFuture<Void> logged = completedFuture(null);

    Intermediary(
            Audience client,
            Function<RawJson, CompletableFuture<RawJson>> screen,
            Function<RawJson, CompletableFuture<RawJson>> check) {
        this.client = client;
        this.screen = screen;
        this.check = check;
    }

    @Override
    public Set<Ability> abilities() {
        return client.abilities();
    }

    @Override
    public @Nullable LogLevel logLevel() {
        return client.logLevel();
    }

    /** A message that is withheld, or that finds too many ahead of it, is dropped. */
    @Override
    public void log(RawJson params) {
        if (waitingLogs.get() < MAX_WAITING_LOGS) {
            waitingLogs.incrementAndGet();
            CompletableFuture<Void> earlier = logged;
            CompletableFuture<Void> passed = new CompletableFuture<>();
            logged = passed;
            var unused = earlier.thenCompose(turn -> screen.apply(params))
                    .thenAccept(client::log)
                    .whenComplete((sent, withheld) -> {
                        waitingLogs.decrementAndGet();
                        passed.complete(null);
                    });
        }
    }

    @Override
    public CompletableFuture<RawJson> ask(RawJson requests) {
        CompletableFuture<ObjectText> screened = logged.thenApply(turn -> new ObjectText());
        for (Map.Entry<String, RawJson> entry : requests.members().entrySet()) {
            screened = screened.thenCompose(
                    all -> screened(entry.getValue()).thenApply(safe -> all.put(entry.getKey(), safe)));
        }
        return Futures.recover(
                screened.thenCompose(safe -> client.ask(RawJson.of(safe))).thenCompose(check),
                ProblemException.class,
                stopped -> failedFuture(Execution.midway(stopped)));
    }

    /** The result does not overtake the log messages before it. */
    CompletableFuture<RawJson> afterLogs(CompletableFuture<RawJson> result) {
        return Futures.branch(
                result, any -> logged.thenCompose(sent -> result), any -> logged.thenCompose(sent -> result));
    }

    private CompletableFuture<JsonText> screened(RawJson request) {
        return screen.apply(RawJson.of(ObjectText.copyOf(request.get("params"), "task"::equals)))
                .thenApply(params ->
                        new ObjectText().put("method", request.get("method")).put("params", params));
    }
}
