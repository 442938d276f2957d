package dev.sluice.policy;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.approval.ApprovalSettings;
import dev.sluice.policy.budget.Budget;
import dev.sluice.policy.guardrail.Guardrails;
import dev.sluice.policy.limit.Limit;
import dev.sluice.policy.rule.Rule;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Channels;
import dev.sluice.policy.sql.SqlSettings;

/** All that decides calls beyond who may use which tool. */
public record Policies(
        ByServer<Limit> limits,
        ByServer<Rule> rules,
        ApprovalSettings approvals,
        SqlSettings sql,
        ByServer<Budget> budgets,
        Guardrails guardrails) {
    public static Policies read(Section root, Registry registry) {
        Channels channels = Channels.read(root);
        ByServer<Rule> rules = new ByServer<>(
                root.named("rules", Values::name, (name, rule) -> new Rule(name, rule, registry)),
                Rule::reach,
                registry);
        SqlSettings sql = SqlSettings.read(root, registry, rules);
        return new Policies(
                new ByServer<>(
                        root.named("limits", Values::name, (name, limit) -> Limit.read(name, limit, registry)),
                        Limit::reach,
                        registry),
                rules,
                ApprovalSettings.read(root, registry, channels),
                sql,
                Budget.readAll(root, registry, sql, channels),
                Guardrails.read(root, registry));
    }
}
