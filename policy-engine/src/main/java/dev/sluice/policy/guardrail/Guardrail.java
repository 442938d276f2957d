package dev.sluice.policy.guardrail;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.detect.Columns;
import dev.sluice.policy.detect.CustomPattern;
import dev.sluice.policy.detect.Detector;
import dev.sluice.policy.detect.Detectors;
import dev.sluice.policy.scope.Reach;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One entry of {@code guardrails}. */
public record Guardrail(
        String name,
        Reach reach,
        Set<Side> sides,
        Detectors detectors,
        @Nullable Webhook webhook,
        Action action) {
    private enum Check {
        ARGUMENTS,
        RESULTS,
        BOTH
    }

    static Guardrail read(String name, Section entry, Registry registry) {
        Set<Side> sides = sides(entry.list("check", Values.oneOf(Check.class)));
        Set<Detector> builtIn = EnumSet.noneOf(Detector.class);
        builtIn.addAll(entry.list("detect", Values.oneOf(Detector.class)));
        List<CustomPattern> patterns = entry.namedValues("patterns", Values::name, CustomPattern::parse);
        List<String> columns = entry.list("columns", Values::text);
        Guardrail guardrail = new Guardrail(
                name,
                Reach.read(entry, registry),
                sides,
                new Detectors(builtIn, patterns, new Columns(columns)),
                entry.findSection("webhook", Webhook::read).orElse(null),
                entry.get("then", Values.oneOf(Action.class), Action.MASK));
        if (guardrail.detectors.isEmpty() && guardrail.webhook == null) {
            throw entry.missing("detect");
        }
        if (!columns.isEmpty() && !sides.contains(Side.RESULTS)) {
            throw entry.error("columns", "applies to results, which this guardrail does not check");
        }
        return guardrail;
    }

    private static Set<Side> sides(List<Check> checks) {
        return checks.isEmpty() || checks.contains(Check.BOTH)
                ? Set.of(Side.values())
                : checks.stream().map(check -> Side.valueOf(check.name())).collect(Collectors.toUnmodifiableSet());
    }
}
