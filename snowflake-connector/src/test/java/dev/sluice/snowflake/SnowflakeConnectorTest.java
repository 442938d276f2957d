package dev.sluice.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnowflakeConnectorTest {
    private static final String PATH = "/api/v2/databases/MY_DB/schemas/MCP/mcp-servers/A_B";

    private final SnowflakeConnector connector = new SnowflakeConnector();

    @Test
    void aServerIsKnownByItsPathAndHasItsOAuthEndpointsAtItsOrigin() {
        String url = connector.normalise("https://acme_prod.snowflakecomputing.com" + PATH);

        assertThat(url).isEqualTo("https://acme-prod.snowflakecomputing.com" + PATH);
        assertThat(connector.recognises(url)).isTrue();
        assertThat(connector.recognises("https://acme.snowflakecomputing.com/mcp"))
                .isFalse();
        assertThat(connector.oauthEndpoints(URI.create(url)).orElseThrow().token())
                .hasToString("https://acme-prod.snowflakecomputing.com/oauth/token-request");
    }

    @ParameterizedTest
    @CsvSource({
        "analyst,session:role:ANALYST,ANALYST",
        "\"Analyst\",session:role:Analyst,Analyst",
        "\"Data & AI+\",session:role-encoded:Data%20%26%20AI%2B,Data & AI+"
    })
    void aRoleIsAskedForAsSqlWouldResolveItAndReadBack(String written, String scope, String role) {
        assertThat(connector.scopes(List.of(), written)).containsExactly("refresh_token", scope);
        assertThat(login("refresh_token " + scope)).isEqualTo(new Login("ANA", role));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "refresh_token", "session:role:all", "session:role-encoded:100%"})
    void aScopeThatNamesNoRoleLeavesItUnknown(String scope) {
        assertThat(login(scope)).isEqualTo(new Login("ANA", null));
    }

    @Test
    void anAdministratorsRoleOrASecondRoleIsRefused() {
        assertThatThrownBy(() -> connector.scopes(List.of(), "accountadmin"))
                .hasMessageContaining("blocks ACCOUNTADMIN");
        assertThatThrownBy(() -> connector.scopes(List.of("session:role:A"), "B"))
                .hasMessageContaining("keep one");
    }

    @ParameterizedTest
    @CsvSource({
        "401,390318,true,access token",
        "403,390303,true,access token",
        "401,390422,false,network policy",
        "401,390144,false,DESCRIBE USER",
        "429,390505,false,in 7 seconds"
    })
    void aRefusalIsToldByItsCodeAndNotItsStatus(int status, String code, boolean expiry, String words) {
        Rejection rejection = new Rejection(status, code, "its words", "7");

        assertThat(connector.isExpiry(rejection)).isEqualTo(expiry);
        assertThat(connector.explain(rejection).orElseThrow().text())
                .startsWith("The call did not run.")
                .contains(code + " its words", words);
    }

    @Test
    void anUnknownRefusalSpendsNoRefreshTokenAndIsNotExplained() {
        Rejection rejection = new Rejection(401, "", "", null);

        assertThat(connector.isExpiry(rejection)).isFalse();
        assertThat(connector.explain(rejection)).isEmpty();
    }

    @Test
    void adviceNamesTheRoleWhereItIsKnown() {
        String error = "Object 'T' does not exist or not authorized.";

        assertThat(connector.adviseOnToolError(error, new Login("ANA", "R$1")).orElseThrow())
                .endsWith("grant it to role R$1.");
        assertThat(connector.adviseOnToolError(error, Login.UNKNOWN).orElseThrow())
                .endsWith("the user's role.");
        assertThat(connector.adviseOnToolError("Division by zero", Login.UNKNOWN))
                .isEmpty();
        assertThat(connector.adviseOnTokenError("invalid_client").orElseThrow()).contains("network policy");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"query_id\":\"01b2-ab\",\"result_set\":{}}|01b2-ab",
                "{ \"query_id\" : \"01b2-ab\"}|01b2-ab",
                "no query_id here|",
                "{}|"
            })
    void theQueryIdIsReadFromTheHeadOfAResult(String text, String id) {
        assertThat(connector.queryId(RawJson.of(ToolResults.saying(text, false))))
                .isEqualTo(id);
    }

    private Login login(String scope) {
        return connector.login(Json.object().put("username", "ANA").put("scope", scope));
    }
}
