package dev.sluice.snowflake.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.connector.Login;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.account.SqlSession;
import dev.sluice.snowflake.setup.Blueprint;
import dev.sluice.snowflake.setup.DeclaredTool;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the checks can see of an account.
 *
 * @param seesAll whether what is not found is truly missing
 * @param login whose own session it is, as far as that is known
 */
record Viewpoint(SnowflakeSide side, Inventory account, boolean seesAll, Login login) {
    static final String NEEDS_ADMIN = "Run 'sluice snowflake doctor' with an administrator's credential to check this.";

    static Viewpoint of(
            SnowflakeSide side, Patient patient, @Nullable SqlSession admin, @Nullable SqlSession reporting) {
        if (admin != null) {
            return new Viewpoint(side, new Inventory(admin), true, Login.UNKNOWN);
        }
        try {
            return new Viewpoint(
                    side,
                    new Inventory(patient.session()),
                    false,
                    patient.credential().login());
        } catch (Findings.CannotTell | ProblemException e) {
            SqlSession blind = sql -> {
                throw new Findings.CannotTell(e.getMessage() + " " + NEEDS_ADMIN);
            };
            return new Viewpoint(side, new Inventory(requireNonNullElse(reporting, blind)), false, Login.UNKNOWN);
        }
    }

    ObjectName server() {
        return Optional.ofNullable(side.name())
                .orElseThrow(() -> new Findings.CannotTell("The URL names no MCP server."));
    }

    JsonNode specification() {
        return account.specification(server()).orElseThrow(() -> unseen("MCP server " + server()));
    }

    List<DeclaredTool> tools() {
        return DeclaredTool.of(specification());
    }

    Optional<Blueprint> blueprint() {
        return Optional.ofNullable(side.blueprint());
    }

    ObjectName integration() {
        return Optional.ofNullable(side.integration())
                .orElseThrow(() -> new Findings.CannotTell(
                        "Name the OAuth integration under snowflake.integration to check this."));
    }

    Optional<SqlRow> integrationProperties() {
        return Optional.ofNullable(side.integration())
                .filter(name -> seesAll)
                .flatMap(name -> account.properties("SECURITY INTEGRATION", name));
    }

    Findings.CannotTell unseen(String what) {
        return new Findings.CannotTell(
                seesAll ? what + " does not exist." : what + " is missing, or hidden from this role. " + NEEDS_ADMIN);
    }
}
