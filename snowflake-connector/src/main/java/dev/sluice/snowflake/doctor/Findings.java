package dev.sluice.snowflake.doctor;

import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.snowflake.account.AccountException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What one check has found so far. */
final class Findings {
    private final Set<String> faults = new LinkedHashSet<>();
    private final Set<String> sql = new LinkedHashSet<>();
    private String note = "";

    /** Ends a check that has nothing to go on. */
    static final class CannotTell extends RuntimeException {
        CannotTell(String why) {
            super(why, null, false, false);
        }
    }

    private Findings() {}

    /** A fault that was found stands, even if the check could not go on. */
    static Check check(String name, Consumer<Findings> examination) {
        Findings findings = new Findings();
        Check.Status status = Check.Status.PASS;
        try {
            examination.accept(findings);
        } catch (CannotTell | AccountException | ProblemException | RpcException | NotConnectedException e) {
            status = Check.Status.COULD_NOT_RUN;
            findings.note = String.valueOf(e.getMessage());
        }
        return findings.faults.isEmpty()
                ? new Check(name, status, Excerpt.of(findings.note, 2_000), List.of())
                : new Check(
                        name,
                        Check.Status.FAIL,
                        Excerpt.of(String.join(" ", findings.faults), 4_000),
                        List.copyOf(findings.sql));
    }

    /** For a behaviour that is tried: being refused is the fault. */
    static Check trial(String name, Consumer<Findings> attempt) {
        return check(name, findings -> {
            try {
                attempt.accept(findings);
            } catch (AccountException | ProblemException | NotConnectedException | IllegalArgumentException e) {
                findings.fault(String.valueOf(e.getMessage()));
            }
        });
    }

    void fault(String cause, String... fix) {
        fault(cause, List.of(fix));
    }

    void fault(String cause, List<String> fix) {
        faults.add(cause);
        sql.addAll(fix);
    }

    void note(String text) {
        note = text;
    }
}
