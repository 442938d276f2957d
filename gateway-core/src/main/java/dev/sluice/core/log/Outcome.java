package dev.sluice.core.log;

import dev.sluice.core.problem.Problem;

/** How a call ended, in the log and in metrics. */
public enum Outcome {
    RUNNING,
    OK,
    /** The tool ran and reported a failure of its own. */
    TOOL_ERROR,
    /** The client gave up. The upstream was told, and may have carried on. */
    CANCELLED,
    /** No such tool, or one that is off for this caller. */
    UNKNOWN_TOOL,
    /** It waits for a person. */
    HELD,
    /** An approver said no. */
    DENIED,
    NOT_CONNECTED,
    POLICY,
    RATE_LIMIT,
    BUDGET,
    COST,
    REPEAT,
    GUARDRAIL,
    UPSTREAM,
    OUTCOME_UNKNOWN,
    UNAVAILABLE;

    public static Outcome of(Problem problem) {
        return switch (problem.reason()) {
            case NOT_CONNECTED -> NOT_CONNECTED;
            case POLICY -> POLICY;
            case RATE_LIMIT -> RATE_LIMIT;
            case BUDGET -> BUDGET;
            case COST -> COST;
            case REPEAT -> REPEAT;
            case GUARDRAIL -> GUARDRAIL;
            case UPSTREAM -> UPSTREAM;
            case OUTCOME_UNKNOWN -> OUTCOME_UNKNOWN;
            case UNAVAILABLE -> UNAVAILABLE;
        };
    }
}
