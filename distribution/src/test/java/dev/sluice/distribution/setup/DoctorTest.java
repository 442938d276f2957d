package dev.sluice.distribution.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sluice.admin.snowflake.AccountProbe;
import dev.sluice.core.config.Secret;
import dev.sluice.core.identity.Member;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.server.config.ClientSecrets;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.snowflake.jdbc.AdminLogin;
import dev.sluice.snowflake.jdbc.JdbcSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault is staged in an account that was healthy. */
class DoctorTest {
    private static final String INTEGRATION = "ALTER SECURITY INTEGRATION SLUICE_WAREHOUSE ";
    private static final String REPLACE = "CREATE OR REPLACE MCP SERVER AI.MCP.ANALYTICS FROM SPECIFICATION ";

    private static EmptyAccount account;
    private static Gateway gateway;
    private static JdbcSession admin;
    private static Member ana;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        account = new EmptyAccount(directory);
        account.apply();
        gateway = account.serve();
        account.connect("ana");
        ana = gateway.installation()
                .registry()
                .directory()
                .member(gateway.administration().caller("ana@example.com"));
        Secret token = new Secret(account.snowflake.issueProgrammaticAccessToken("pat"));
        admin = JdbcSession.open(
                account.snowflake.mcpUrl(),
                new AdminLogin(null, null, "ACCOUNTADMIN", new AdminLogin.AccessToken(token)));
    }

    @AfterAll
    static void stop() {
        admin.close();
        account.close();
    }

    @Test
    void aHealthyAccountPassesEveryCheckAndEveryLiveTrial() {
        TestGateway.Output output = account.asAdmin("snowflake", "doctor", "warehouse", "--live");

        assertThat(output.out().lines().skip(2)).hasSize(20).allMatch(line -> line.startsWith("pass"));
        assertThat(output.exitCode()).isZero();
        assertThat(output.out()).doesNotContain(account.client("OAUTH_CLIENT_SECRET"), "ver:");
        assertThat(account.api("GET", "/calls").at("/items/0/client").asString())
                .isEqualTo("sluice doctor");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("client credentials", "is disabled", INTEGRATION + "SET ENABLED = FALSE"),
                arguments(
                        "redirect uri",
                        "/oauth/callback",
                        INTEGRATION + "SET OAUTH_REDIRECT_URI = 'https://old.example.com'"),
                arguments(
                        "blocked role",
                        "blocks role ANALYST_EMEA",
                        INTEGRATION + "SET BLOCKED_ROLES_LIST = ('ANALYST_EMEA')"),
                arguments("blocked role", "not among those", INTEGRATION + "SET ALLOWED_ROLES_LIST = ('PLATFORM')"),
                arguments("blocked role", "GWEN is ACCOUNTADMIN", "ALTER USER GWEN SET DEFAULT_ROLE = ACCOUNTADMIN"),
                arguments("user defaults", "GWEN has no default role", "ALTER USER GWEN UNSET DEFAULT_ROLE"),
                arguments("user defaults", "ANA has no default warehouse", "ALTER USER ANA UNSET DEFAULT_WAREHOUSE"),
                arguments("warehouse", "does not resume", "ALTER WAREHOUSE AGENTS_WH SET AUTO_RESUME = FALSE"),
                arguments("grants", "for the server", "REVOKE USAGE ON MCP SERVER AI.MCP.ANALYTICS FROM ROLE AGENTS"),
                arguments(
                        "grants",
                        "for tool 'revenue'",
                        "REVOKE SELECT ON SEMANTIC VIEW PROD.SALES.REVENUE FROM ROLE AGENTS"),
                arguments(
                        "resource monitor", "no resource monitor", "ALTER WAREHOUSE AGENTS_WH UNSET RESOURCE_MONITOR"),
                arguments(
                        "drift",
                        "has a quota of '70'",
                        "ALTER RESOURCE MONITOR AGENTS_WH_MONITOR SET CREDIT_QUOTA = 70"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesAFaultAndGivesTheSqlThatMendsIt(String name, String cause, String staging) {
        account.sql(staging);

        failed(name, cause).sql().forEach(account::sql);

        assertHealthy();
    }

    @Test
    void namesAWritableSqlToolWithNoTimeout() {
        account.sql(REPLACE + "$$tools: [{name: run_sql, type: SYSTEM_EXECUTE_SQL, config: {read_only: false}}]$$");
        account.sql("GRANT USAGE ON MCP SERVER AI.MCP.ANALYTICS TO ROLE AGENTS");

        failed("timeout", "'run_sql' has no query_timeout");
        failed("drift", "changing 'run_sql'");
        failed("read-only sql", "'run_sql' can write").sql().forEach(account::sql);

        assertHealthy();
    }

    @Test
    void tellsABlockedAddressFromAWrongSecret() {
        account.sql("ALTER NETWORK RULE AI.MCP.SLUICE_WAREHOUSE_RULE SET VALUE_LIST = ('203.0.113.7')");
        assertThat(check("client credentials").status()).isEqualTo(AccountProbe.Status.PASS);
        failed("network policy", "blocks this address")
                .sql()
                .forEach(sql -> account.sql(sql.replaceAll("<.*>", "127.0.0.1")));

        storeSecret("wrong");
        failed("client credentials", "is not that of integration");
        assertThat(check("network policy").status()).isEqualTo(AccountProbe.Status.COULD_NOT_RUN);
        assertThat(account.apply()).contains("Stored the client");
        assertHealthy();
    }

    @Test
    void namesAMonitorThatHasSuspendedTheWarehouse() {
        account.sql("ALTER RESOURCE MONITOR AGENTS_WH_MONITOR SET USED_CREDITS = 50");
        failed("warehouse", "has used its 50 credits");
        account.sql("ALTER RESOURCE MONITOR AGENTS_WH_MONITOR SET USED_CREDITS = 0");
    }

    @Test
    void namesATrialAccountAndExitsWithOne() {
        account.snowflake.account().setTrial(true);
        TestGateway.Output output = account.run(Map.of(), "snowflake", "doctor", "warehouse");
        account.snowflake.account().setTrial(false);

        assertThat(output.out()).containsPattern("fail +trial account +This is a trial account");
        assertThat(output.exitCode()).isOne();
    }

    @Test
    void theApiSaysWhatAUsersOwnRoleCannotSee() {
        Map<String, String> statuses = account.api("POST", "/servers/warehouse/doctor")
                .get("checks")
                .valueStream()
                .collect(Collectors.toMap(
                        check -> check.get("name").asString(),
                        check -> check.get("status").asString()));

        assertThat(statuses)
                .containsEntry("grants", "pass")
                .containsEntry("client credentials", "pass")
                .containsEntry("blocked role", "could_not_run")
                .doesNotContainValue("fail");
    }

    @Test
    void namesABadUrlAndAnAccountThatDoesNotAnswer(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("sluice.yaml"), """
                servers:
                  lost: {kind: snowflake, url: 'http://127.0.0.1:%d/api/v2/mcp'}
                """.formatted(Ports.free()));

        assertThat(TestGateway.cli(Map.of(), "snowflake", "doctor", "lost", "--config", file.toString())
                        .out())
                .containsPattern("fail +url +The URL must have the form")
                .containsPattern("fail +reachability +127.0.0.1 cannot be reached");
    }

    private static void storeSecret(String value) {
        try (ClientSecrets secrets = new ClientSecrets(gateway.installation().configuration(), "warehouse")) {
            secrets.put(Map.of("client_secret", new Secret(value)));
        }
    }

    private static void assertHealthy() {
        assertThat(checks()).allMatch(check -> check.status() == AccountProbe.Status.PASS);
    }

    private static AccountProbe.Check failed(String name, String cause) {
        AccountProbe.Check check = check(name);
        assertThat(check.status()).as(check.toString()).isEqualTo(AccountProbe.Status.FAIL);
        assertThat(check.cause()).contains(cause);
        return check;
    }

    private static AccountProbe.Check check(String name) {
        return checks().stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<AccountProbe.Check> checks() {
        gateway.installation().store().revisions().catchUp().join();
        return gateway.snowflake()
                .examine(
                        ana,
                        gateway.installation().registry().server("warehouse").orElseThrow(),
                        admin,
                        false);
    }
}
