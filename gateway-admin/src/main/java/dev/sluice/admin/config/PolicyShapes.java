package dev.sluice.admin.config;

import dev.sluice.admin.api.Shape;
import dev.sluice.policy.budget.Every;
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

    static final Shape BUDGET = Shape.named("BudgetSettings")
            .with("servers", SERVERS)
            .with("tools", TOOLS)
            .with("users", Shape.texts("Whom it is for; everybody by default."))
            .with("per", Shape.oneOf("What it is counted for.", "user", "team", "server"))
            .with("scanned", Shape.text("A size, as in `5TB`."))
            .with("credits", Shape.number("Estimated credits, in place of `scanned`."))
            .needing("every", Shape.oneOf("How often it starts afresh.", Every.class))
            .with("time_zone", Shape.text("Whose midnight resets it."))
            .with("unknown_cost", Shape.text("The size that a statement with no estimate counts as."))
            .with("notify", Shape.texts("Channels that hear at 80% and 100%."));

    static final Shape SQL = Shape.named("SqlSettings")
            .with("writes", Shape.oneOf("For all that is not plainly a read.", "approve", "deny", "allow"))
            .with("allow_tables", Shape.texts("Patterns, as in `PROD.SALES.*`. Nothing else is allowed."))
            .with("deny_tables", Shape.texts("Patterns. A denial wins."))
            .with("approve_above", Shape.text("A larger estimate is held; or `never`."))
            .with("deny_above", Shape.text("A larger estimate is refused."))
            .with("repeat_guard", Shape.any("`off`, or `after`, `for` and `grace`."))
            .with("warehouse_size", Shape.text("`XS` to `6XL`, for estimating credits."));

    static final Shape GUARDRAIL = Shape.named("GuardrailSettings")
            .with("servers", SERVERS)
            .with("tools", TOOLS)
            .with("check", Shape.oneOf("Which way it looks.", "both", "arguments", "results"))
            .with("detect", Shape.texts("Built-in detectors, such as `email` and `card`."))
            .with("patterns", Shape.mapOf("By name.", Shape.text("An RE2 pattern.")))
            .with("columns", Shape.texts("Columns of Snowflake result sets."))
            .with("webhook", Shape.object("An outside checker: `url`, `timeout`, `secret`."))
            .with("then", Shape.oneOf("What follows a finding.", "mask", "block", "report"));

    private PolicyShapes() {}
}
