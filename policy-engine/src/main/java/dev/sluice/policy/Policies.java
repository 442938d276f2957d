package dev.sluice.policy;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.approval.ApprovalSettings;
import dev.sluice.policy.limit.Limit;
import dev.sluice.policy.rule.Rule;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Channels;

/** All that decides calls beyond who may use which tool. */
public record Policies(ByServer<Limit> limits, ByServer<Rule> rules, ApprovalSettings approvals) {
    public static Policies read(Section root, Registry registry) {
        Channels channels = Channels.read(root);
        return new Policies(
                new ByServer<>(
                        root.named("limits", Values::name, (name, limit) -> Limit.read(name, limit, registry)),
                        Limit::reach,
                        registry),
                new ByServer<>(
                        root.named("rules", Values::name, (name, rule) -> new Rule(name, rule, registry)),
                        Rule::reach,
                        registry),
                ApprovalSettings.read(root, registry, channels));
    }
}
