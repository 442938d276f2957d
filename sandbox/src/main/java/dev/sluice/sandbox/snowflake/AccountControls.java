package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.account.Administration;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stages an account's state, and tells what the JDBC driver did to it. */
public final class AccountControls {
    private final Administration administration;
    private final AccountRules rules;
    private final DriverEndpoint driver;

    AccountControls(Administration administration, AccountRules rules, DriverEndpoint driver) {
        this.administration = administration;
        this.rules = rules;
        this.driver = driver;
    }

    /** Runs a statement about the account as ACCOUNTADMIN, and gives its rows by column name. */
    public List<JsonNode> run(String sql) {
        Rows rows = administration.run(sql);
        List<JsonNode> named = new ArrayList<>();
        for (List<@Nullable String> cells : rows.data()) {
            ObjectNode row = Json.object();
            IntStream.range(0, cells.size())
                    .forEach(i -> row.put(rows.columns().get(i).name(), cells.get(i)));
            named.add(row);
        }
        return named;
    }

    /** In an account that started empty, the SQL tool then fails as it does on a trial. */
    public void setTrial(boolean trial) {
        rules.trial = trial;
    }

    /** Those since this was last asked. */
    public List<String> takeDriverStatements() {
        List<String> statements = List.copyOf(driver.statements);
        driver.statements.clear();
        return statements;
    }

    /** What the driver said of itself and its machine at its latest login. */
    public JsonNode driverEnvironment() {
        return driver.lastClient;
    }
}
