package dev.sluice.sandbox.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OAuthTest {
    private final SnowflakeSandbox sandbox = SnowflakeSandbox.start();

    @BeforeEach
    void register() {
        sandbox.registerRedirectUri(URI.create(Web.CALLBACK));
    }

    @AfterEach
    void stop() {
        sandbox.close();
    }

    @Test
    void consentGivesTokensForTheRoleAskedFor() {
        URI page = authorization("scope", "refresh_token session:role:ANALYST_APAC");
        assertThat(Web.get(page).body()).contains("sandbox", "value=\"ANA\"").doesNotContain("BEN");
        assertThat(Web.post(page, Map.of("user", "BEN")).body()).contains("390308");

        var back = Web.redirected(Web.post(page, Map.of("user", "ANA")));
        JsonNode tokens = token(Web.redemption(back.get("code"), Web.VERIFIER));

        assertThat(back).containsEntry("state", "a b&c");
        assertThat(Json.text(tokens, "username")).isEqualTo("ANA");
        assertThat(Json.text(tokens, "refresh_token")).contains("+", "/", "=");
        assertThat(client(tokens).rows("select distinct current_role(), region from orders"))
                .isEqualTo("[['ANALYST_APAC','APAC']]");
    }

    @Test
    void denyingIssuesNoCode() {
        assertThat(Web.redirected(Web.post(authorization("scope", ""), Map.of("deny", "true"))))
                .isEqualTo(Map.of("error", "access_denied", "state", "a b&c"));
    }

    @ParameterizedTest
    @CsvSource({
        "client_id,other,390306",
        "redirect_uri,http://127.0.0.1/other,390307",
        "response_type,token,390304",
        "state,é,390305",
        "code_challenge_method,plain,390311",
        "scope,<b>,390308",
        "scope,session:role:ACCOUNTADMIN,blocked",
        "scope,session:role:analyst_emea,390308"
    })
    void aBadAuthorizationRequestGetsAPageAndNoRedirect(String name, String value, String expected) {
        var response = Web.post(authorization(name, value), Map.of("user", "ANA"));
        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains(expected).doesNotContain("<b>");
    }

    @Test
    void errorsRedirectBySwitchButOnlyToARegisteredAddress() {
        sandbox.set(Quirk.AUTHORIZE_ERRORS_REDIRECT, true);
        assertThat(Web.redirected(Web.get(authorization("scope", "x")))).containsEntry("error", "invalid_scope");
        assertThat(Web.get(authorization("redirect_uri", "http://127.0.0.1/other"))
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void aCodeWorksOnceAndOnlyWithItsVerifier() {
        assertThat(error(token(Web.redemption(code(), "x".repeat(43))))).isEqualTo("invalid_grant");
        var redemption = Web.redemption(code(), Web.VERIFIER);
        assertThat(client(token(redemption)).ping()).isEqualTo("200");
        assertThat(error(token(redemption))).isEqualTo("invalid_grant");
    }

    @Test
    void clientCredentialsAreEncodedBasicOrInTheBody() {
        String raw = Web.rawBasic(sandbox.clientId(), sandbox.clientSecret());
        var form = new HashMap<>(Web.redemption(code(), Web.VERIFIER));
        var refused = Web.post(sandbox.tokenUrl(), form, "Authorization", raw);
        assertThat(refused.statusCode()).isEqualTo(400);
        assertThat(refused.body()).isEqualTo("""
                {"data":null,"message":"This is an invalid client.","code":null,"success":false,"error":"invalid_client"}""");

        sandbox.set(Quirk.RAW_BASIC, true);
        assertThat(error(token(form))).isEqualTo("invalid_client");
        assertThat(Web.post(sandbox.tokenUrl(), form, "Authorization", raw).statusCode())
                .isEqualTo(200);

        form.putAll(Map.of("code", code(), "client_id", sandbox.clientId(), "client_secret", sandbox.clientSecret()));
        assertThat(Web.post(sandbox.tokenUrl(), form).statusCode()).isEqualTo(200);
    }

    @Test
    void anOrdinaryRefreshGivesOnlyAnAccessTokenUntilTheGrantIsRevoked() {
        JsonNode first = token(Web.redemption(code(), Web.VERIFIER));
        sandbox.expireAccessTokens();
        assertThat(client(first).ping()).isEqualTo("401 390318");

        sandbox.failTokenRequests(1, TokenFault.INVALID_CLIENT);
        assertThat(error(refresh(first))).isEqualTo("invalid_client");
        JsonNode second = refresh(first);
        assertThat(second.propertyNames()).containsExactlyInAnyOrder("access_token", "token_type", "expires_in");
        assertThat(client(second).ping()).isEqualTo("200");

        sandbox.revokeGrant("ana");
        assertThat(client(second).ping()).isEqualTo("401 390303");
        assertThat(error(refresh(first))).isEqualTo("invalid_grant");
        assertThat(sandbox.refreshes()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSingleUseRefreshTokenRotatesAndItsReuseEndsTheGrant(boolean bySwitch) {
        sandbox.setSingleUseRefreshTokens(bySwitch);
        var form = new HashMap<>(Web.redemption(code(), Web.VERIFIER));
        form.put("enable_single_use_refresh_tokens", String.valueOf(!bySwitch));
        JsonNode first = token(form);
        JsonNode second = refresh(first);
        assertThat(client(first).ping()).isEqualTo("401 390303");
        assertThat(client(second).ping()).isEqualTo("200");

        assertThat(error(refresh(first))).isEqualTo("invalid_grant");
        assertThat(error(refresh(second))).isEqualTo("invalid_grant");
        assertThat(client(second).ping()).isEqualTo("401 390303");
    }

    private URI authorization(String name, String value) {
        return Web.authorization(sandbox.authorizeUrl(), sandbox.clientId(), Map.of(name, value));
    }

    private String code() {
        return Forms.query(sandbox.consent(authorization("scope", "refresh_token"), "ana"))
                .get("code");
    }

    private JsonNode refresh(JsonNode tokens) {
        return token(Map.of("grant_type", "refresh_token", "refresh_token", Json.text(tokens, "refresh_token")));
    }

    private JsonNode token(Map<String, String> form) {
        return Web.json(Web.post(
                sandbox.tokenUrl(), form, "Authorization", Web.basic(sandbox.clientId(), sandbox.clientSecret())));
    }

    private McpClient client(JsonNode tokens) {
        return new McpClient(sandbox, Json.text(tokens, "access_token"));
    }

    private static String error(JsonNode reply) {
        return Json.text(reply, "error");
    }
}
