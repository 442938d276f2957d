package dev.sluice.policy.rule;

import dev.sluice.core.call.Hold;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.sql.SqlStructure;
import dev.sluice.policy.scope.Mode;
import dev.sluice.policy.scope.Reach;
import java.util.Optional;

/** One entry of {@code rules}. */
public final class Rule {
    enum Effect {
        DENY,
        APPROVE
    }

    private final String name;
    private final Reach reach;
    private final Condition when;
    private final Effect then;
    private final String message;
    private final Mode mode;
    private final boolean needsStructure;
    private final boolean waitsForPlan;

    public Rule(String name, Section rule, Registry registry) {
        this.name = name;
        this.reach = Reach.read(rule, registry);
        this.when = rule.get("when", Condition::parse);
        this.then = rule.get("then", Values.oneOf(Effect.class));
        this.message = rule.get("message", Values::text, "");
        this.mode = Mode.read(rule);
        this.needsStructure = when.needs(Variable.Needs.STRUCTURE) || when.needs(Variable.Needs.TABLES);
        this.waitsForPlan = needsEstimate() || when.needs(Variable.Needs.TABLES);
    }

    public Reach reach() {
        return reach;
    }

    public boolean needsStructure() {
        return needsStructure;
    }

    public boolean needsEstimate() {
        return when.needs(Variable.Needs.ESTIMATE);
    }

    public boolean isEnforced() {
        return mode == Mode.ENFORCE;
    }

    boolean waitsForPlan() {
        return waitsForPlan;
    }

    Condition when() {
        return when;
    }

    void apply(Condition.Truth truth, ToolCall call) {
        switch (truth) {
            case FALSE -> {}
            case TRUE -> {
                if (then == Effect.DENY) {
                    refuse(
                            call,
                            "forbids this call",
                            message.isEmpty() ? "Do not work around it; ask the team that runs Sluice." : message);
                } else {
                    hold(call, ("asks for approval. " + message).strip());
                }
            }
            case UNKNOWN -> undecided(call);
            case FAILED ->
                refuse(
                        call,
                        "could not be evaluated for these arguments",
                        "One that it reads may be missing or of another type. If they are right, tell the team that runs Sluice.");
        }
    }

    /** A rule about SQL says nothing of a call without any. With SQL, what cannot be checked is not let through. */
    private void undecided(ToolCall call) {
        if (call.sql() == null) {
            return;
        }
        if (needsStructure() && !Variable.isAnalysed(call)) {
            refuse(
                    call,
                    "cannot be checked against this statement",
                    Optional.ofNullable(call.structure())
                            .map(SqlStructure::opaque)
                            .orElse("Write it as one plain query."));
        } else {
            hold(call, "is about cost, and this statement's is unknown.");
        }
    }

    private void refuse(ToolCall call, String clause, String remedy) {
        if (isEnforced()) {
            throw new ProblemException(
                    Problem.refused(Problem.Reason.POLICY, "Rule '%s' %s.".formatted(name, clause), remedy));
        }
        call.note("Rule '%s' would have refused the call: it %s.".formatted(name, clause));
    }

    private void hold(ToolCall call, String clause) {
        if (isEnforced()) {
            call.hold(new Hold(
                    "rule:%s:%s".formatted(name, Digests.sha256(when.source() + clause)),
                    "Rule '%s' %s".formatted(name, clause)));
        } else {
            call.note("Rule '%s' would have held the call for approval.".formatted(name));
        }
    }
}
