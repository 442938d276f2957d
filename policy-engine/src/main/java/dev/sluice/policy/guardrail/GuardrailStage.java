package dev.sluice.policy.guardrail;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.policy.detect.Scan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Guardrails on what goes to a tool. Runs after the SQL is classified. */
public record GuardrailStage(Supplier<Guardrails> guardrails, Inspector inspector) implements Stage {
    private static final RawJson WITHHELD = RawJson.trusted("{\"withheld\":\"not cleared by an outside checker\"}");

    @Override
    public String name() {
        return "guardrails";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        List<Guardrail> checking = guardrails.get().checking(call, Side.ARGUMENTS);
        if (checking.isEmpty()) {
            return PROCEED;
        }
        call.sendArgumentsOnly();
        return inspector
                .run(Side.ARGUMENTS, call.arguments(), checking, () -> mask(call, checking))
                .thenCompose(masked -> {
                    call.replaceArguments(masked);
                    return inspector
                            .consult(call, Side.ARGUMENTS, checking, masked)
                            .exceptionallyCompose(refusal -> {
                                // Nobody knows which part was at fault, so the call log gets none.
                                call.replaceArguments(WITHHELD);
                                return failedFuture(refusal);
                            });
                });
    }

    private RawJson mask(ToolCall call, List<Guardrail> checking) {
        call.arguments().members().forEach((name, value) -> {
            if (isSql(call, name, value)) {
                refuseToAlter(call, checking, Scan.ofData(RawJson.of(new ObjectText().put(name, value))));
            }
        });
        return inspector.mask(call, Side.ARGUMENTS, checking, Scan.ofData(call.arguments()));
    }

    private static boolean isSql(ToolCall call, String name, RawJson value) {
        SqlFacts sql = call.sql();
        return name.equalsIgnoreCase("sql") || (sql != null && sql.text().equals(value.string()));
    }

    private void refuseToAlter(ToolCall call, List<Guardrail> checking, Scan sql) {
        for (Guardrail guardrail : checking) {
            Map<String, Integer> found =
                    guardrail.action() == Action.MASK ? sql.count(guardrail.detectors()) : Map.of();
            if (!found.isEmpty()) {
                throw inspector.block(
                        call, Side.ARGUMENTS, guardrail, found, "the SQL. A masked statement would give wrong rows.");
            }
        }
    }
}
