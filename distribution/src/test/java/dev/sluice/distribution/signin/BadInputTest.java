package dev.sluice.distribution.signin;

import static dev.sluice.distribution.signin.App.assertError;
import static dev.sluice.distribution.signin.App.assertPage;
import static dev.sluice.distribution.signin.App.browser;
import static dev.sluice.distribution.signin.App.decide;
import static dev.sluice.distribution.signin.App.granted;
import static dev.sluice.distribution.signin.App.link;
import static dev.sluice.distribution.signin.App.pick;
import static dev.sluice.distribution.signin.App.query;
import static dev.sluice.distribution.signin.App.register;
import static dev.sluice.distribution.signin.App.registration;
import static dev.sluice.distribution.signin.App.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The RFC's error, and nothing issued. */
class BadInputTest extends Company {
    private App app;
    private Browser ana;

    @Override
    String more() {
        return "oauth_server: {metadata_documents: true}";
    }

    @BeforeAll
    void signIn() {
        app = register(gateway, "chat");
        ana = signedIn("ana");
    }

    @Test
    void aReplayedCodeRevokesWhatItGave() {
        String code = app.code(ana);
        JsonNode tokens = granted(app.exchange(code));
        assertError(app.exchange(code, "code_verifier", Randoms.secret()), 400, "invalid_grant");
        assertThat(status(app.client(tokens))).isEqualTo(200);
        assertError(app.exchange(code), 400, "invalid_grant");
        assertThat(status(app.client(tokens))).isEqualTo(401);
        assertError(app.refresh(tokens), 400, "invalid_grant");
    }

    @ParameterizedTest
    @CsvSource({
        "code_verifier,wrong-wrong-wrong-wrong-wrong-wrong-wrong-wrong,400,invalid_grant",
        "code_verifier,short,400,invalid_grant",
        "code_verifier,,400,invalid_grant",
        "redirect_uri,https://evil.example/cb,400,invalid_grant",
        "code,forged,400,invalid_grant",
        "code,,400,invalid_request",
        "resource,https://evil.example/mcp/chat,400,invalid_target",
        "grant_type,password,400,unsupported_grant_type",
        "client_id,nobody,401,invalid_client"
    })
    void aTokenRequestThatDoesNotFitGetsNothing(String name, String value, int status, String error) {
        assertError(app.exchange(app.code(ana), name, value), status, error);
    }

    @Test
    void aCodeIsForOneClientAndOneServer() {
        String code = app.code(ana);
        assertError(register(gateway, "chat").exchange(code), 400, "invalid_grant");
        assertError(app.exchange(code, "resource", gateway.url("/mcp/wiki").toString()), 400, "invalid_target");
        assertError(app.refresh(Json.object().put("refresh_token", code)), 400, "invalid_grant");
    }

    @ParameterizedTest
    @CsvSource({
        "code_challenge,,invalid_request",
        "code_challenge_method,plain,invalid_request",
        "code_challenge_method,,invalid_request",
        "response_type,token,unsupported_response_type",
        "response_type,,invalid_request",
        "resource,https://evil.example/mcp/chat,invalid_target",
        "resource,,invalid_target"
    })
    void aBadAuthorizationRequestIsAnsweredAtTheClient(String name, String value, String error) {
        assertThat(app.answer(ana.open(app.authorizeUrl(name, value))))
                .containsEntry("error", error)
                .doesNotContainKey("code");
    }

    @Test
    void nobodyIsSentToAForeignAddress() {
        assertPage(ana.open(app.authorizeUrl("redirect_uri", "https://evil.example/cb")), 400, "invalid_request");
        assertPage(ana.open(app.authorizeUrl("client_id", "client.0")), 400, "invalid_client");
        App site = register(gateway, "chat", List.of("https://evil.example/cb"), "https://evil.example/cb");
        assertPage(browser().open(site.authorizeUrl("code_challenge", null)), 400, "invalid_request");
    }

    @Test
    void aMetadataDocumentIsLookedAtOnlyAfterSignIn() {
        URI url = app.authorizeUrl("client_id", "https://localhost:" + gateway.port() + "/client.json");
        Browser browser = browser();
        assertPage(pick(browser, browser.open(url), "ana"), 400, "metadata document cannot be used");
    }

    @Test
    void aClientsTokenOpensItsOwnUrlAndNothingElse() {
        JsonNode tokens = app.tokens(ana);
        String token = app.client(tokens).token();
        Answer elsewhere = new McpClient(gateway.url("/mcp/wiki"), token).request("ping", Map.of());
        assertThat(elsewhere.status()).isEqualTo(401);
        assertThat(elsewhere.header("WWW-Authenticate")).contains("invalid_token", "oauth-protected-resource/mcp/wiki");
        assertThat(Http.get(gateway.url("/connect/warehouse"), "Authorization", "Bearer " + token)
                        .statusCode())
                .isEqualTo(401);
        assertThat(Http.get(gateway.url("/api/v1/activity"), "Authorization", "Bearer " + token)
                        .statusCode())
                .isEqualTo(403);
        assertThat(status(new McpClient(
                        gateway.url("/mcp/chat"), tokens.get("refresh_token").stringValue())))
                .isEqualTo(401);
        Browser browser = browser();
        Browser.Page form = browser.open(gateway.url("/connect/chat"));
        assertPage(browser.submit(form.url(), form.fields("token", token)), 403, "cannot sign a browser in");
        assertPage(
                browser.submit(app.authorizeUrl(), form.fields("token", provider.accessToken("ana", "api://sluice"))),
                403,
                "cannot sign a browser in");
    }

    @Test
    void consentIsGivenOnlyByItsOwnFormAndAUserWithAccess() {
        Browser.Page page = ana.open(app.authorizeUrl());
        assertPage(
                ana.submit(page.url(), page.fields("decision", "allow", "csrf", Randoms.secret())),
                403,
                "another site");
        assertPage(
                ana.submit(
                        page.url(),
                        page.fields("decision", "allow", "shown_to", user("ben").id())),
                403,
                "Try that again");
        assertThat(app.answer(decide(ana, page, "deny")))
                .containsEntry("error", "access_denied")
                .doesNotContainKey("code");
        Browser.Page refused = signedIn("pat").open(app.authorizeUrl());
        assertPage(refused, 403, "No access");
        assertThat(query(link(refused))).containsEntry("error", "access_denied");
    }

    @Test
    void aForgedOrForwardedStateSignsNobodyIn() {
        Browser browser = browser();
        String callback = provider.signIn(browser.open(gateway.url("/signin")).url(), "ana")
                .toString();
        assertPage(browser.open(URI.create(callback.replace("state=signin.", "state=signin.x"))), 400, "Not started");
        assertPage(browser().open(URI.create(callback)), 400, "Not started");
        assertPage(
                browser.open(URI.create(callback.replace("/signin/callback", "/oauth/callback"))), 400, "Not started");
        assertPage(browser.open(URI.create(callback.replace("iss=http", "iss=https"))), 400, "wrong provider");
    }

    @Test
    void aCodeFromAnotherSignInIsRefused() {
        Browser browser = browser();
        String url = browser.open(gateway.url("/signin")).url().toString();
        assertPage(
                browser.open(provider.signIn(URI.create(url.replace("nonce=", "nonce=x")), "ana")),
                403,
                "no ID token for this sign-in");
    }

    @Test
    void anotherSubjectOrAnUnverifiedAddressTakesNobodyOver() {
        provider.setClaims("ben", Map.of("email", "ana@example.com"));
        assertSignInRefused("another identity");
        provider.setClaims("ben", Map.of("email", "new@example.com", "email_verified", false));
        assertSignInRefused("not verified");
        Map<String, Object> overage =
                new HashMap<>(Map.of("email_verified", true, "_claim_names", Map.of("groups", "src1")));
        overage.put("groups", null);
        provider.setClaims("ben", overage);
        assertSignInRefused("group overage");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not json                                         | invalid_client_metadata
            {}                                               | invalid_redirect_uri
            {"redirect_uris":["http://app.example/cb"]}      | invalid_redirect_uri
            {"redirect_uris":["javascript:alert(1)"]}        | invalid_redirect_uri
            {"redirect_uris":["https://a.example/"],"token_endpoint_auth_method":"private_key_jwt"} | invalid_client_metadata
            """)
    void aBadRegistrationIsNamed(String body, String error) {
        assertError(registration(gateway, body), 400, error);
    }

    private void assertSignInRefused(String why) {
        Browser browser = browser();
        assertPage(pick(browser, browser.open(gateway.url("/signin")), "ben"), 403, why);
    }
}
