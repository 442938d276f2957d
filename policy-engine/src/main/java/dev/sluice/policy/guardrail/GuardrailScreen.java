package dev.sluice.policy.guardrail;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Screen;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.policy.detect.Scan;
import dev.sluice.policy.secrets.SecretRedactor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Guardrails on what comes back from a tool, and on what the records keep of a call. */
public record GuardrailScreen(Supplier<Guardrails> guardrails, Inspector inspector) implements Screen {
    private static final Logger LOG = LoggerFactory.getLogger(GuardrailScreen.class);
    private static final SecretRedactor SECRETS = new SecretRedactor();

    @Override
    public boolean watches(ToolCall call) {
        return !guardrails.get().checking(call, Side.RESULTS).isEmpty();
    }

    @Override
    public CompletableFuture<RawJson> inspect(ToolCall call, RawJson object) {
        Guardrails current = guardrails.get();
        if (!current.knowServerOf(call)) {
            return CompletableFuture.failedFuture(Side.RESULTS.stop(
                    "'%s' was removed while the call ran, so its guardrails cannot check the result."
                            .formatted(call.server().name()),
                    "Ask the team that runs Sluice where its tools are now."));
        }
        List<Guardrail> checking = current.checking(call, Side.RESULTS);
        return inspector
                .run(
                        Side.RESULTS,
                        object,
                        checking,
                        () -> inspector.mask(call, Side.RESULTS, checking, Scan.ofMessage(object)))
                .thenCompose(masked ->
                        inspector.consult(call, Side.RESULTS, checking, masked).thenApply(passed -> masked))
                .exceptionally(failure -> {
                    throw withheld(Futures.cause(failure));
                });
    }

    private static ProblemException withheld(Throwable cause) {
        if (cause instanceof ProblemException blocked) {
            return blocked;
        }
        // The message might quote the result.
        LOG.warn(
                "A result was withheld because checking it failed with {}",
                cause.getClass().getName());
        return Side.RESULTS.stop(
                "Sluice could not check the result against its guardrails.",
                "If it goes on, tell the team that runs Sluice.");
    }

    @Override
    public String arguments(ToolCall call) {
        return forTheRecords(guardrails.get().hiding(call), call.arguments());
    }

    @Override
    public CompletableFuture<String> argumentsAsync(ToolCall call) {
        List<Guardrail> hiding = guardrails.get().hiding(call);
        RawJson arguments = call.arguments();
        return inspector.run(Side.ARGUMENTS, arguments, hiding, () -> forTheRecords(hiding, arguments));
    }

    @Override
    public String text(ToolCall call, String text) {
        return requireNonNull(RawJson.trusted(forTheRecords(guardrails.get().hiding(call), RawJson.of(text)))
                .string());
    }

    private static String forTheRecords(List<Guardrail> hiding, RawJson value) {
        if (hiding.isEmpty()) {
            return SECRETS.redact(value);
        }
        Scan scan = Scan.ofData(value);
        hiding.forEach(guardrail -> scan.hide(guardrail.detectors()));
        return SECRETS.redact(scan.masked());
    }
}
