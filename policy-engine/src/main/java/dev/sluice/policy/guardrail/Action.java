package dev.sluice.policy.guardrail;

/** What a guardrail does about a finding. */
public enum Action {
    MASK("masked"),
    BLOCK("blocked"),
    REPORT("reported");

    final String done;

    Action(String done) {
        this.done = done;
    }
}
