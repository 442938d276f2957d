package dev.sluice.sandbox.identity;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.identity.IdentityProviderSandbox.Endpoint;
import java.net.URI;
import java.text.ParseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class IdentityProviderTest {
    private final IdentityProviderSandbox provider = IdentityProviderSandbox.start();

    @AfterEach
    void stop() {
        provider.close();
    }

    @Test
    void oneClickGivesAnIdTokenThatThePublishedKeysVerify() throws Exception {
        assertThat(Web.get(page()).body()).contains("sandbox", "gwen@example.com, governance");
        var back = Web.redirected(Web.post(page(), Map.of("user", "ana")));
        var redemption = Web.redemption(back.get("code"), Web.VERIFIER);

        assertThat(verified(token(redemption), "id_token").toJSONObject())
                .containsAllEntriesOf(Map.of(
                        "iss",
                        back.get("iss"),
                        "aud",
                        "sluice",
                        "nonce",
                        "n1",
                        "email",
                        "ana@example.com",
                        "groups",
                        List.of("data-analysts")));
        assertThat(Json.text(token(redemption), "error")).isEqualTo("invalid_grant");
    }

    @Test
    void aForeignRedirectAWrongVerifierOrAWrongSecretGetsNothing() {
        assertThat(Web.get(Web.authorization(provider.url(Endpoint.AUTHORIZE), "sluice", Map.of()))
                        .statusCode())
                .isEqualTo(400);
        assertThat(Json.text(token(Web.redemption(code("ana"), "x".repeat(43))), "error"))
                .isEqualTo("invalid_grant");
        assertThat(Web.post(
                                provider.url(Endpoint.TOKEN),
                                Web.redemption(code("ana"), Web.VERIFIER),
                                "Authorization",
                                Web.basic("sluice", "no"))
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void refreshAndUserInfoFollowTheDirectory() throws Exception {
        JsonNode tokens = token(Web.redemption(code("ben"), Web.VERIFIER));
        var refresh = Map.of("grant_type", "refresh_token", "refresh_token", Json.text(tokens, "refresh_token"));
        String[] bearer = {"Authorization", "Bearer " + Json.text(tokens, "access_token")};

        provider.setGroups("ben", List.of("finance"));
        provider.setClaims("ben", Collections.singletonMap("email_verified", null));
        assertThat(verified(token(refresh), "id_token").getStringListClaim("groups"))
                .containsExactly("finance");
        assertThat(Web.get(provider.url(Endpoint.USERINFO), bearer).body())
                .contains("finance")
                .doesNotContain("email_verified");

        provider.setEnabled("ben", false);
        assertThat(Json.text(token(refresh), "error")).isEqualTo("invalid_grant");
        assertThat(Web.get(provider.url(Endpoint.USERINFO), bearer).statusCode())
                .isEqualTo(401);
        assertThat(provider.signIn(page(), "ben")).hasParameter("error", "access_denied");
    }

    @Test
    void servicesGetTokensForThemselvesOrInExchangeForAPersons() throws Exception {
        assertThat(verified(token(Map.of("grant_type", "client_credentials")), "access_token")
                        .getSubject())
                .isEqualTo("sluice");
        assertThat(verified(exchange(provider.accessToken("gwen", "gateway")), "access_token")
                        .toJSONObject())
                .containsAllEntriesOf(Map.of("sub", "gwen", "aud", "warehouse"));
        assertThat(Json.text(exchange(provider.mint(Map.of("sub", "gwen", "exp", 1))), "error"))
                .isEqualTo("invalid_request");
    }

    @Test
    void aRotatedKeyStaysPublishedUntilItIsRetired() throws Exception {
        String before = SignedJWT.parse(provider.mint(Map.of())).getHeader().getKeyID();
        provider.rotateKey();
        String after = SignedJWT.parse(provider.mint(Map.of())).getHeader().getKeyID();
        assertThat(keys().getKeys())
                .noneMatch(JWK::isPrivate)
                .extracting(JWK::getKeyID)
                .containsExactly(after, before);
        provider.retirePreviousKey();
        assertThat(keys().getKeys()).extracting(JWK::getKeyID).containsExactly(after);
    }

    @Test
    void anOutagePasses() {
        provider.failRequests(1);
        assertThat(Web.get(provider.url(Endpoint.DISCOVERY)).statusCode()).isEqualTo(503);
        assertThat(Web.get(provider.url(Endpoint.DISCOVERY)).statusCode()).isEqualTo(200);
        assertThat(provider.count(Endpoint.DISCOVERY)).isEqualTo(2);
    }

    private URI page() {
        provider.registerRedirectUri(URI.create(Web.CALLBACK));
        return Web.authorization(
                provider.url(Endpoint.AUTHORIZE),
                provider.clientId(),
                Map.of("scope", "openid offline_access", "nonce", "n1"));
    }

    private String code(String person) {
        return Forms.query(provider.signIn(page(), person)).get("code");
    }

    private JsonNode exchange(String subjectToken) {
        return token(Map.of(
                "grant_type",
                "urn:ietf:params:oauth:grant-type:token-exchange",
                "subject_token",
                subjectToken,
                "subject_token_type",
                "urn:ietf:params:oauth:token-type:access_token",
                "audience",
                "warehouse"));
    }

    private JsonNode token(Map<String, String> form) {
        return Web.json(Web.post(
                provider.url(Endpoint.TOKEN),
                form,
                "Authorization",
                Web.basic(provider.clientId(), provider.clientSecret())));
    }

    private JWKSet keys() throws ParseException {
        JsonNode discovery = Web.json(Web.get(URI.create(provider.issuer() + "/.well-known/openid-configuration")));
        return JWKSet.parse(
                Web.get(URI.create(Json.text(discovery, "jwks_uri"))).body());
    }

    private JWTClaimsSet verified(JsonNode tokens, String field) throws Exception {
        SignedJWT jwt = SignedJWT.parse(Json.text(tokens, field));
        assertThat(jwt.verify(new RSASSAVerifier(
                        keys().getKeyByKeyId(jwt.getHeader().getKeyID()).toRSAKey())))
                .isTrue();
        return jwt.getJWTClaimsSet();
    }
}
