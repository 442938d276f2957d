package dev.sluice.policy.guardrail;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.policy.detect.Detectors;
import dev.sluice.policy.detect.Scan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies guardrails to one value: all detectors see it as it came, a block wins over a mask, and outside checkers see
 * it only once it is masked.
 *
 * @param heavyWork searches large values
 * @param blocking waits for outside checkers
 */
public record Inspector(Executor heavyWork, Executor blocking, Outbound outbound, FindingsObserver observer) {
    private static final Logger LOG = LoggerFactory.getLogger(Inspector.class);
    private static final int MAX_INLINE_BYTES = 16_384;

    /**
     * Snowflake cuts a result at 250 KB, which the built-in detectors read in one to six milliseconds. Results that
     * queue for the pool outlive young collections, and then cost twice as much. Each guardrail reads it again.
     */
    private static final int MAX_INLINE_RESULT_BYTES = 300_000;

    /** A pattern costs tens of times what the built-in detectors do. */
    private static final int MAX_INLINE_BYTES_WITH_PATTERNS = 1_024;

    /** Runs a search of the value here, or off the event loop if it would take long. */
    <T> CompletableFuture<T> run(Side side, RawJson value, List<Guardrail> guardrails, Supplier<T> search) {
        boolean isSmall = value.length() <= maxInlineBytes(side, guardrails);
        return Futures.attempt(
                () -> isSmall ? completedFuture(search.get()) : CompletableFuture.supplyAsync(search, heavyWork));
    }

    private static int maxInlineBytes(Side side, List<Guardrail> guardrails) {
        int most = side == Side.RESULTS ? MAX_INLINE_RESULT_BYTES / Math.max(1, guardrails.size()) : MAX_INLINE_BYTES;
        for (Guardrail guardrail : guardrails) {
            if (!guardrail.detectors().patterns().isEmpty()) {
                return MAX_INLINE_BYTES_WITH_PATTERNS;
            }
            most = guardrail.detectors().columns().isEmpty() ? most : MAX_INLINE_BYTES;
        }
        return most;
    }

    RawJson mask(ToolCall call, Side side, List<Guardrail> guardrails, Scan scan) {
        for (Guardrail guardrail : guardrails) {
            if (guardrail.action() == Action.BLOCK) {
                Map<String, Integer> found = scan.count(guardrail.detectors());
                if (!found.isEmpty()) {
                    throw block(call, side, guardrail, found, side.noun() + ".");
                }
            }
        }
        for (Guardrail guardrail : guardrails) {
            if (guardrail.action() != Action.BLOCK) {
                Detectors detectors = guardrail.detectors();
                boolean masks = guardrail.action() == Action.MASK;
                note(call, side, guardrail, guardrail.action(), masks ? scan.hide(detectors) : scan.count(detectors));
            }
        }
        return scan.masked();
    }

    ProblemException block(ToolCall call, Side side, Guardrail guardrail, Map<String, Integer> found, String where) {
        note(call, side, guardrail, Action.BLOCK, found);
        return side.stop(
                "Guardrail '%s' found %s in %s".formatted(guardrail.name(), tally(found), where), side.remedy());
    }

    /** Asks each guardrail's outside checker in turn. */
    CompletableFuture<Void> consult(ToolCall call, Side side, List<Guardrail> guardrails, RawJson value) {
        CompletableFuture<Void> all = Stage.PROCEED;
        for (Guardrail guardrail : guardrails) {
            Webhook webhook = guardrail.webhook();
            if (webhook != null && call.isRehearsal()) {
                call.note("Guardrail '%s' would ask its outside checker.".formatted(guardrail.name()));
            } else if (webhook != null) {
                all = all.thenCompose(passed -> ask(call, side, guardrail, webhook, value));
            }
        }
        return all;
    }

    private CompletableFuture<Void> ask(ToolCall call, Side side, Guardrail guardrail, Webhook webhook, RawJson value) {
        ObjectText question = new ObjectText()
                .put("guardrail", guardrail.name())
                .put("check", Values.label(side))
                .put("server", call.server().name())
                .put("tool", call.toolName())
                .put("user", call.user().name())
                .put("content", value);
        return Futures.attempt(() -> CompletableFuture.supplyAsync(() -> webhook.allows(question, outbound), blocking))
                .orTimeout(webhook.timeout().toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> {
                    LOG.warn(
                            "The checker of guardrail '{}' failed: {}",
                            guardrail.name(),
                            Futures.cause(failure).toString());
                    throw side.stop(
                            "The outside checker of guardrail '%s' failed, or gave no verdict within %s."
                                    .formatted(guardrail.name(), Units.format(webhook.timeout())),
                            "If it goes on, tell the team that runs Sluice.");
                })
                .thenAccept(allowed -> {
                    if (!allowed) {
                        objected(call, side, guardrail);
                    }
                });
    }

    /** A checker does not say which values it objects to, so there is nothing to mask. */
    private void objected(ToolCall call, Side side, Guardrail guardrail) {
        Action action = guardrail.action() == Action.REPORT ? Action.REPORT : Action.BLOCK;
        note(call, side, guardrail, action, Map.of("webhook", 1));
        if (action == Action.BLOCK) {
            throw side.stop(
                    "The outside checker of guardrail '%s' refused %s.".formatted(guardrail.name(), side.noun()),
                    "Repeating the same call will not help.");
        }
    }

    private void note(ToolCall call, Side side, Guardrail guardrail, Action action, Map<String, Integer> found) {
        if (found.isEmpty()) {
            return;
        }
        call.note("Guardrail '%s' %s %s in %s.".formatted(guardrail.name(), action.done, tally(found), side.noun()));
        if (!call.isRehearsal()) {
            found.forEach((kind, n) -> observer.found(call.server().name(), guardrail.name(), side, action, kind, n));
        }
    }

    private static String tally(Map<String, Integer> found) {
        return found.entrySet().stream()
                .map(kind -> kind.getKey() + " (" + kind.getValue() + ")")
                .collect(Collectors.joining(", "));
    }
}
