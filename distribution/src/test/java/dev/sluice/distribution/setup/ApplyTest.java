package dev.sluice.distribution.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.wiring.Gateway;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Snowflake's real JDBC driver, against an empty sandbox account. */
class ApplyTest {
    private EmptyAccount account;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        account = new EmptyAccount(directory);
    }

    @AfterEach
    void stop() {
        account.close();
    }

    @Test
    void fromAnEmptyAccountToAQueryAndASecondApplyChangesNothing() throws IOException {
        assertThat(account.apply()).doesNotContain(account.client("OAUTH_CLIENT_SECRET"), "consent again");
        changes();
        assertThat(account.apply()).contains("Nothing to change.");
        assertThat(changes()).isEmpty();

        account.serve();
        McpClient ana = account.connect("ana");
        assertThat(ana.sql("SELECT count(*) FROM PROD.SALES.ORDERS").rows()).containsExactly(List.of("1500"));
        assertThat(ana.toolNames())
                .containsExactlyInAnyOrder("run_sql", "revenue", "search", "agent", "coder", "close");
        assertThat(ana.tools().get(0).get("description").asString())
                .isEqualTo("Costs $$$; it's \"SQL\"\n$$; DROP ROLE x; --");
        assertThat(ana.call("revenue", Map.of("message", "revenue by region")).succeeded())
                .isTrue();
        assertThat(account.connect("ben").request("tools/list", Map.of()).body())
                .contains("no such MCP server for your role");

        JsonNode driver = account.snowflake.account().driverEnvironment();
        assertThat(driver.get("PLATFORM").toString()).isEqualTo("[\"disabled\"]");
        assertThat(driver.get("CORE_LOAD_ERROR").asString()).containsIgnoringCase("disabled");
        assertThat(account.snowflake.requests())
                .noneMatch(request -> request.path().contains("telemetry"));
    }

    @Test
    void withoutATerminalOrYesItShowsTheDifferenceAndChangesNothing() throws IOException {
        TestGateway.Output output = account.asAdmin("snowflake", "apply", "warehouse");

        assertThat(output.exitCode()).isOne();
        assertThat(output.out()).contains("-- Role AGENTS is missing\nCREATE ROLE IF NOT EXISTS AGENTS;");
        assertThat(output.err()).contains("--yes");
        assertThat(changes()).isEmpty();
        assertThat(account.run(Map.of(), "serve").err()).contains("Run: sluice snowflake apply warehouse");
    }

    @Test
    void theSecretIsStoredOnlyBesideItsOwnClientId() throws IOException {
        account.edit("${secret:client-id}", "unknown");
        TestGateway.Output first = account.asAdmin("snowflake", "apply", "warehouse", "--yes");
        assertThat(first.err()).contains("set auth.client_id to '" + account.client("OAUTH_CLIENT_ID"));
        assertThat(first.out()).doesNotContain("Stored the client");

        account.edit("unknown", account.client("OAUTH_CLIENT_ID"));

        assertThat(account.apply()).contains("Statements run: 0.", "Stored the client");
        assertThat(account.run(Map.of(), "check").exitCode()).isZero();
    }

    @Test
    void theClientOutlastsAMoveToAnotherHostAndANewIntegration() throws IOException {
        account.apply();
        account.serve().close();
        account.edit("url: http://127.0.0.1", "url: http://localhost");
        assertThat(account.run(Map.of(), "serve").err()).contains("Run: sluice snowflake apply warehouse");

        assertThat(account.apply()).contains("Stored the client");
        Gateway gateway = account.serve();
        assertThat(account.connect("ana").sql("SELECT 1").succeeded()).isTrue();

        account.sql("DROP SECURITY INTEGRATION SLUICE_WAREHOUSE");
        assertThat(account.apply()).contains("everybody must consent again", "Stored the client");
        gateway.installation().store().revisions().catchUp().join();
        assertThat(account.connect("ana").sql("SELECT 1").succeeded()).isTrue();
        assertThat(account.apply()).contains("Nothing to change.");
    }

    @ParameterizedTest
    @CsvSource({
        "${secret:client-id}, ${secret:client-secret}, auth.client_id: is shown to those who consent",
        "${secret:client-secret}, ${secret:client-id}, auth.client_secret: cannot refer to 'client-id'"
    })
    void noSecretCanStandForTheClientId(String old, String replacement, String complaint) throws IOException {
        account.apply();
        account.edit(old, replacement);

        assertThat(account.asAdmin("snowflake", "apply", "warehouse", "--yes").err())
                .contains("sluice.yaml:", complaint);
        assertThat(account.run(Map.of(), "serve").err()).contains(complaint);
    }

    @Test
    void aRoleThatInheritsAnAdminRoleIsGivenToNobody() {
        account.sql("CREATE ROLE AGENTS");
        account.sql("GRANT ROLE ACCOUNTADMIN TO ROLE PLATFORM");
        account.sql("GRANT ROLE PLATFORM TO ROLE AGENTS");

        assertThat(account.asAdmin("snowflake", "apply", "warehouse", "--yes").err())
                .contains("Role AGENTS inherits ACCOUNTADMIN", "Nothing was changed.");
        assertThat(changes()).isEmpty();
    }

    @Test
    void aChangeKeepsTheIntegrationTheGrantsAndPeoplesOwnDefaults() throws IOException {
        account.sql("ALTER USER GWEN UNSET DEFAULT_ROLE");
        account.apply();
        assertThat(changes())
                .contains("ALTER USER GWEN SET DEFAULT_ROLE = AGENTS")
                .noneMatch(sql -> sql.contains("ANA SET DEFAULT_ROLE"));
        String client = account.client("OAUTH_CLIENT_ID");
        account.sql(
                "GRANT USAGE ON MCP SERVER %s TO ROLE ANALYST_AMER WITH GRANT OPTION".formatted(EmptyAccount.SERVER));
        account.sql(
                "GRANT OWNERSHIP ON MCP SERVER %s TO ROLE PLATFORM COPY CURRENT GRANTS".formatted(EmptyAccount.SERVER));
        List<JsonNode> grants = account.sql("SHOW GRANTS ON MCP SERVER " + EmptyAccount.SERVER);

        account.edit("name: search", "name: find");
        account.edit("admins:", "public_url: https://sluice.example.com\nadmins:");

        assertThat(account.apply())
                .contains(
                        "adding 'find', removing 'search'",
                        "SET OAUTH_REDIRECT_URI = 'https://sluice.example.com/oauth/callback' OAUTH_ALLOW_NON_TLS_REDIRECT_URI = FALSE");
        assertThat(account.client("OAUTH_CLIENT_ID")).isEqualTo(client);
        assertThat(account.sql("SHOW GRANTS ON MCP SERVER " + EmptyAccount.SERVER))
                .containsExactlyInAnyOrderElementsOf(grants);
        assertThat(account.apply()).contains("Nothing to change.");
    }

    @Test
    void aFailedStatementIsReportedWithThoseThatRemain() throws IOException {
        account.edit("prod.sales.revenue", "prod.sales.profit");

        TestGateway.Output output = account.asAdmin("snowflake", "apply", "warehouse", "--yes");

        assertThat(output.exitCode()).isOne();
        assertThat(output.err())
                .contains("'PROD.SALES.PROFIT' does not exist", "GRANT ROLE AGENTS TO ROLE ANALYST_EMEA;");
    }

    @Test
    void signsInWithAKeyPairAndRefusesAWrongToken() throws Exception {
        var keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        account.snowflake.registerPublicKey("pat", (RSAPublicKey) keys.getPublic());
        Path key = Files.writeString(
                account.file.resolveSibling("key.p8"),
                "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
                        .formatted(Base64.getMimeEncoder()
                                .encodeToString(keys.getPrivate().getEncoded())));

        TestGateway.Output signed = account.run(
                Map.of(),
                "snowflake",
                "apply",
                "warehouse",
                "--yes",
                "--admin",
                "pat",
                "--account",
                SnowflakeSandbox.ACCOUNT,
                "--private-key",
                key.toString());
        TestGateway.Output refused =
                account.run(Map.of("SNOWFLAKE_TOKEN", "not-the-token"), "snowflake", "apply", "warehouse");

        assertThat(signed.exitCode()).as(signed.err()).isZero();
        assertThat(refused.err()).contains("Could not sign in").doesNotContain("not-the-token");
    }

    @Test
    void aMissingKeyFileIsNamed() {
        assertThat(account.run(
                                Map.of(),
                                "snowflake",
                                "apply",
                                "warehouse",
                                "--admin",
                                "pat",
                                "--private-key",
                                "lost.p8")
                        .err())
                .contains("lost.p8 is not a file that can be read");
    }

    private List<String> changes() {
        return account.snowflake.account().takeDriverStatements().stream()
                .filter(sql -> !sql.matches("(?s)(SHOW|DESCRIBE|SELECT) .*"))
                .toList();
    }
}
