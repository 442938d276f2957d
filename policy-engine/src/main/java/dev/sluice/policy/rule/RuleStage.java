package dev.sluice.policy.rule;

import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.policy.scope.ByServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Applies rules. The path has two of these, so that a call which a plain rule refuses never costs an estimate.
 *
 * @param afterPlan whether this one applies the rules that read the estimate, or all others
 */
public record RuleStage(Supplier<ByServer<Rule>> rules, boolean afterPlan) implements Stage {
    @Override
    public String name() {
        return afterPlan ? "cost rules" : "rules";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        List<Rule> candidates = rules.get().of(call.server());
        if (!candidates.isEmpty()) {
            var variables = Condition.variables(call);
            for (Rule rule : candidates) {
                if (rule.waitsForPlan() == afterPlan && rule.reach().includesTool(call.toolName())) {
                    rule.apply(rule.when().test(variables), call);
                }
            }
        }
        return PROCEED;
    }
}
