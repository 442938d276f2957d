package dev.sluice.snowflake.doctor;

import dev.sluice.core.catalog.Tool;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.vault.Credential;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.setup.ToolType;
import dev.sluice.snowflake.sql.Plans;
import org.jspecify.annotations.Nullable;

/** What can only be learnt by trying, as one member. */
final class LiveChecks {
    private static final String PROBE = "SELECT 1";

    private final Patient patient;
    private final Viewpoint view;
    private @Nullable RawJson probed;

    LiveChecks(Patient patient, Viewpoint view) {
        this.patient = patient;
        this.view = view;
    }

    void trialAccount(Findings findings) {
        String text = ToolResults.text(probe());
        if (text.contains("denied for trial accounts")) {
            findings.fault(
                    "This is a trial account, on which Snowflake does not run the SQL tool. Convert it to a paid account.");
        } else if (!hasRows(probe())) {
            throw new Findings.CannotTell("The SQL tool did not answer: " + text);
        }
    }

    void list(Findings findings) {
        var unused = patient.credential();
        findings.note("Tools listed: %d.".formatted(patient.tools().size()));
    }

    void read(Findings findings) {
        if (!hasRows(probe())) {
            findings.fault("%s gave no rows with a query id: %s".formatted(PROBE, ToolResults.text(probe())));
        }
    }

    void refresh(Findings findings) {
        Credential before = patient.credential();
        if (!before.renewable()) {
            findings.note("This credential is never refreshed.");
        } else if (patient.renew(before).equals(before)) {
            findings.fault("Refreshing gave the same token again.");
        }
    }

    void estimate(Findings findings) {
        var unused = Plans.parse(firstCell("EXPLAIN USING JSON " + PROBE));
        findings.note("The plan can be read.");
    }

    void cancel(Findings findings) {
        String query = patient.session().start("SELECT SYSTEM$WAIT(10)");
        String said = firstCell("SELECT SYSTEM$CANCEL_QUERY(%s)".formatted(ObjectName.literal(query)));
        if (!said.contains("terminated")) {
            findings.fault("A running query was not cancelled: " + said);
        }
    }

    private String firstCell(String sql) {
        return patient.session().run(sql).stream()
                .findFirst()
                .map(SqlRow::first)
                .orElse("");
    }

    private boolean hasRows(RawJson result) {
        return patient.server().connector().queryId(result) != null;
    }

    private RawJson probe() {
        if (probed == null) {
            var unused = patient.credential();
            String tool = view.tools().stream()
                    .filter(declared -> declared.is(ToolType.SYSTEM_EXECUTE_SQL))
                    .flatMap(declared -> patient.tools().stream()
                            .map(Tool::setting)
                            .filter(setting -> setting.name().equals(declared.name())))
                    .filter(setting -> setting.isOnFor(patient.member()))
                    .map(ToolSetting::exposedName)
                    .findFirst()
                    .orElseThrow(() -> new Findings.CannotTell("No SQL tool is on for %s."
                            .formatted(patient.member().user().name())));
            probed = patient.call(tool, PROBE);
        }
        return probed;
    }
}
