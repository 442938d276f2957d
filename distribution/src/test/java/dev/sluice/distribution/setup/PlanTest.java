package dev.sluice.distribution.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.config.Secret;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.snowflake.jdbc.AdminLogin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    private static final String SQL_TOOL = "{name: q, type: SYSTEM_EXECUTE_SQL}";

    @TempDir
    Path directory;

    @Test
    void printsAllThatAServerNeedsWithSafeDefaults() throws IOException {
        String sql = plan(
                        "public_url: https://sluice.example.com",
                        "grant_to: [analysts], users: [ana@example.com], tools: [" + SQL_TOOL + "]")
                .out();

        assertThat(sql)
                .contains(
                        "CREATE MCP SERVER IF NOT EXISTS AI.MCP.ANALYTICS",
                        "read_only: true",
                        "query_timeout: 120",
                        "OAUTH_CLIENT_TYPE = 'CONFIDENTIAL'",
                        "OAUTH_REDIRECT_URI = 'https://sluice.example.com/oauth/callback'",
                        "OAUTH_ENFORCE_PKCE = TRUE",
                        "GRANT USAGE ON MCP SERVER AI.MCP.ANALYTICS TO ROLE SLUICE_SALES;",
                        "GRANT DATABASE ROLE SNOWFLAKE.CORTEX_USER TO ROLE SLUICE_SALES;",
                        "GRANT ROLE SLUICE_SALES TO ROLE ANALYSTS;",
                        "\n-- ALTER USER \"ana@example.com\" SET DEFAULT_WAREHOUSE = WH;")
                .doesNotContain("NON_TLS", "BLOCKED_ROLES_LIST", "OR REPLACE", "hush");
    }

    @Test
    void allowsARedirectWithoutTlsForLoopbackAlone() throws IOException {
        String tools = "tools: [" + SQL_TOOL + "]";
        assertThat(plan("", tools).out()).contains("OAUTH_ALLOW_NON_TLS_REDIRECT_URI = TRUE");
        assertThat(plan("public_url: http://sluice.example.com\nallow_http: true", tools)
                        .err())
                .contains("public_url must be https");
    }

    @Test
    void keepsNamesAndDescriptionsAsText() throws IOException {
        String sql = plan("", """
                role: 'x"; DROP ROLE y; --', grant_to: [order], tools: [{name: q, type: GENERIC, description: '$$; $$$',
                        identifier: 'd."a.b".f(number(10, 2))', config: {type: function}}]""").out();

        assertThat(sql)
                .contains(
                        "\"x\"\"; DROP ROLE y; --\"", "TO ROLE \"ORDER\"", "ON FUNCTION D.\"a.b\".F(NUMBER(10, 2)) TO");
        assertThat(sql.split("\\$\\$", -1)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            role: accountadmin, tools: [%s] | role: ACCOUNTADMIN is an admin role
            role: sysadmin, tools: [%s] | role: SYSADMIN is an admin role
            grant_to: [public], tools: [%s] | PUBLIC would open the server
            role: a$b, tools: [%s] | role: must not contain '$'
            tools: [{name: a$$, type: SYSTEM_EXECUTE_SQL}] | tools.0.name: must not contain '$'
            tools: [%s, %1$s] | tools.1.name: is here twice
            tools: [{name: a, type: CORTEX_ANALYST_MESSAGE, identifier: '@d.s.stage/m.yaml'}] | is a semantic model file
            tools: [{name: a, type: CORTEX_AGENT_RUN, identifier: agent}] | must be a name in full
            tools: [{name: a, type: SYSTEM_EXECUTE_SQL, config: {readonly: false}}] | read_only
            network_rule: {addresses: [300.1.1.1]}, tools: [%s] | must be an IPv4 address
            """)
    void refusesWhatWouldBeUnsafeOrWouldNotWork(String side, String complaint) throws IOException {
        TestGateway.Output output = plan("", side.formatted(SQL_TOOL));

        assertThat(output.exitCode()).isOne();
        assertThat(output.err()).contains("sluice.yaml:", complaint);
        assertThat(output.out()).isEmpty();
    }

    @Test
    void takesFiftyToolsAndNoMore() throws IOException {
        assertThat(plan("", tools(50)).exitCode()).isZero();
        assertThat(plan("", tools(51)).err()).contains("has 51 tools");
    }

    @Test
    void aRoleIsNotGrantedToItself() throws IOException {
        assertThat(plan("", "role: a, grant_to: [A], " + tools(1)).err()).contains("cannot be granted to itself");
    }

    @Test
    void revocationGoesUncheckedOnLoopbackAlone() {
        AdminLogin login = new AdminLogin(null, "pat", "ACCOUNTADMIN", new AdminLogin.Browser());

        assertThat(login.settings(URI.create("http://127.0.0.1:1/x"))).containsEntry("disableOCSPChecks", "true");
        assertThat(login.settings(URI.create("https://localhost.example.com/x")))
                .containsEntry("disableOCSPChecks", "false");
    }

    @Test
    void theDriverIsToldNotToProbeOrReport() {
        URI server = URI.create("https://acme-prod.snowflakecomputing.com/x");
        for (AdminLogin.Proof proof : List.of(
                new AdminLogin.Browser(),
                new AdminLogin.AccessToken(new Secret("t")),
                new AdminLogin.KeyPair(Path.of("k.p8"), null))) {
            AdminLogin login = new AdminLogin(null, "pat", "ACCOUNTADMIN", proof);
            assertThat(login.settings(server))
                    .containsAllEntriesOf(Map.of(
                            "disablePlatformDetection", "true",
                            "CLIENT_TELEMETRY_ENABLED", "false",
                            "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false",
                            "enablePutGet", "false",
                            "disableOCSPChecks", "false",
                            "ssl", "on",
                            "account", "acme-prod"));
            assertThatThrownBy(() -> login.settings(URI.create("http://acme.example.com/x")))
                    .hasMessageContaining("https only");
        }
    }

    @Test
    void theDriverIsNotOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("net.snowflake.client.api.driver.SnowflakeDriver"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    private static String tools(int count) {
        return IntStream.range(0, count)
                .mapToObj("{name: q%d, type: SYSTEM_EXECUTE_SQL}"::formatted)
                .collect(Collectors.joining(", ", "tools: [", "]"));
    }

    private TestGateway.Output plan(String settings, String side) throws IOException {
        Path file = Files.writeString(directory.resolve("sluice.yaml"), """
                %s
                servers:
                  sales:
                    url: https://acme-prod.example.com/api/v2/databases/ai/schemas/mcp/mcp-servers/analytics
                    auth: {type: oauth, client_id: id, client_secret: hush}
                    snowflake: {warehouse: wh, %s}
                """.formatted(settings, side));
        return TestGateway.cli(Map.of(), "snowflake", "plan", "sales", "--config", file.toString());
    }
}
