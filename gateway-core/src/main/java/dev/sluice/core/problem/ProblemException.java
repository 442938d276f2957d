package dev.sluice.core.problem;

/** Ends a step with a problem. It is an answer and not a fault, so it takes no stack trace. */
public final class ProblemException extends RuntimeException {
    private final Problem problem;

    public ProblemException(Problem problem) {
        super(problem.explanation(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
