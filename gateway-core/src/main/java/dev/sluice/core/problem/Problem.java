package dev.sluice.core.problem;

/**
 * Written for the agent and its user, and safe to show them.
 *
 * @param cause why, in whole sentences
 * @param remedy what to do next, in whole sentences
 */
public record Problem(Reason reason, Fate fate, String cause, String remedy) {
    /** Sent to clients as {@code _meta["sluice/reason"]}. */
    public enum Reason {
        NOT_CONNECTED,
        POLICY,
        RATE_LIMIT,
        BUDGET,
        COST,
        REPEAT,
        GUARDRAIL,
        UPSTREAM,
        OUTCOME_UNKNOWN,
        UNAVAILABLE
    }

    /** What an agent must know before it tries again. */
    public enum Fate {
        DID_NOT_RUN("The call did not run."),
        RESULT_WITHHELD("The call ran, but its result was withheld."),
        MAY_HAVE_RUN("The call may have run: its outcome is unknown.");

        private final String sentence;

        Fate(String sentence) {
            this.sentence = sentence;
        }
    }

    public static Problem refused(Reason reason, String cause, String remedy) {
        return new Problem(reason, Fate.DID_NOT_RUN, cause, remedy);
    }

    public static Problem upstream(String cause, String remedy) {
        return refused(Reason.UPSTREAM, cause, remedy);
    }

    public static Problem outcomeUnknown(String cause) {
        return new Problem(
                Reason.OUTCOME_UNKNOWN,
                Fate.MAY_HAVE_RUN,
                cause,
                "Sluice has not sent it again. Check whether it took effect before you repeat it.");
    }

    public static Problem unavailable(String cause) {
        return refused(Reason.UNAVAILABLE, cause, "Try again shortly. If it goes on, tell the team that runs Sluice.");
    }

    /** The same failure, met while preparing for a call that was therefore never sent. */
    public Problem beforeTheCall() {
        return fate == Fate.DID_NOT_RUN ? this : upstream(cause, "Try again shortly.");
    }

    /** Without the fate, for where no tool call is involved. */
    public String explanation() {
        return cause + " " + remedy;
    }

    public String text() {
        return fate.sentence + " " + explanation();
    }
}
