package dev.sluice.policy.guardrail;

import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;

/** Which way a value is going. */
public enum Side {
    ARGUMENTS,
    RESULTS;

    /** The call did not run, or its result is withheld. */
    ProblemException stop(String cause, String remedy) {
        Problem.Fate fate = this == ARGUMENTS ? Problem.Fate.DID_NOT_RUN : Problem.Fate.RESULT_WITHHELD;
        return new ProblemException(new Problem(Problem.Reason.GUARDRAIL, fate, cause, remedy));
    }

    String noun() {
        return this == ARGUMENTS ? "the arguments" : "the result";
    }

    String remedy() {
        return this == ARGUMENTS
                ? "Leave such values out and call again."
                : "Ask for data without such values. Repeating the same call will not help.";
    }
}
