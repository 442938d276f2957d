package dev.sluice.admin.config;

import dev.sluice.admin.api.Shape;
import dev.sluice.policy.scope.Per;

/** Policies as the OpenAPI document describes them. */
final class PolicyShapes {
    private static final Shape SERVERS = Shape.texts("The servers that it is about; all by default.");
    private static final Shape TOOLS = Shape.texts("By the upstream's names; all by default.");
    private static final Shape MODE = Shape.oneOf("`report` only notes what it would have done.", "enforce", "report");

    static final Shape APPROVAL = Shape.named("ApprovalPolicySettings")
            .with("servers", SERVERS)
            .needing("tools", Shape.any("A list of the upstream's names, or `destructive`, or `all`."))
            .with("valid_for", Shape.text("`once`, the default, or a window such as `10m`."))
            .with("covers", Shape.oneOf("What a grant admits.", "same_arguments", "any_arguments"))
            .with("notify", Shape.texts("Channels."));
    static final Shape RULE = Shape.named("RuleSettings")
            .with("servers", SERVERS)
            .with("tools", TOOLS)
            .needing("when", Shape.text("A CEL expression."))
            .needing("then", Shape.oneOf("What follows when it is true.", "deny", "approve"))
            .with("message", Shape.text("For the agent."))
            .with("mode", MODE);
    static final Shape LIMIT = Shape.named("LimitSettings")
            .with("servers", SERVERS)
            .with("tools", TOOLS)
            .with("users", Shape.texts("Whom it is for; everybody by default."))
            .with("per", Shape.oneOf("What it is counted for.", Per.class))
            .with("calls", Shape.integer("How many in each window."))
            .with("every", Shape.text("The window, as in `1m`."))
            .with("concurrent", Shape.integer("How many at once, in place of `calls` and `every`."))
            .with("mode", MODE);

    private PolicyShapes() {}
}
