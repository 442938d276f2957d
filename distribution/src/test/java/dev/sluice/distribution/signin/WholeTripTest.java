package dev.sluice.distribution.signin;

import static dev.sluice.distribution.signin.App.LOOPBACK;
import static dev.sluice.distribution.signin.App.assertError;
import static dev.sluice.distribution.signin.App.assertPage;
import static dev.sluice.distribution.signin.App.browser;
import static dev.sluice.distribution.signin.App.decide;
import static dev.sluice.distribution.signin.App.granted;
import static dev.sluice.distribution.signin.App.json;
import static dev.sluice.distribution.signin.App.link;
import static dev.sluice.distribution.signin.App.pick;
import static dev.sluice.distribution.signin.App.query;
import static dev.sluice.distribution.signin.App.register;
import static dev.sluice.distribution.signin.App.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.grant.SignedInClients;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.server.wiring.People;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class WholeTripTest extends Company {
    @Override
    String more() {
        return "oauth_server: {clients: {portal: {client_secret: s3cret, redirect_uris: ['https://portal.example/cb']}}}";
    }

    @Test
    void theUrlAloneLeadsThroughSignInAndBothConsentsToRows() {
        String challenge = Http.get(gateway.url("/mcp/warehouse"))
                .headers()
                .firstValue("WWW-Authenticate")
                .orElseThrow();
        JsonNode resource = json(Http.get(URI.create(challenge.replaceFirst(".*resource_metadata=\"(.*?)\".*", "$1"))));
        assertThat(resource.get("resource").stringValue())
                .isEqualTo(gateway.url("/mcp/warehouse").toString());
        String issuer = resource.get("authorization_servers").get(0).stringValue();
        JsonNode server = json(Http.get(URI.create(issuer + "/.well-known/oauth-authorization-server")));
        assertThat(server.get("issuer").stringValue())
                .isEqualTo(issuer)
                .isEqualTo(gateway.url("").toString());
        assertThat(server.get("code_challenge_methods_supported").toString()).isEqualTo("[\"S256\"]");
        assertThat(server.get("client_id_metadata_document_supported").booleanValue())
                .isFalse();

        App app = register(gateway, "warehouse");
        Browser browser = browser();
        Browser.Page consent = pick(browser, browser.open(app.authorizeUrl()), "ana");
        assertPage(consent, 200, "&lt;b&gt;App", LOOPBACK, "a program on this computer", "refresh_token");
        JsonNode tokens = granted(app.exchange(app.answer(pick(browser, decide(browser, consent, "allow"), "ana"))
                .get("code")));

        assertThat(tokens.get("access_token").stringValue()).startsWith("sluice_oat_");
        assertThat(app.client(tokens).sql("select current_user()").rows()).containsExactly(List.of("ANA"));
        assertThat(app.client(granted(app.refresh(tokens))).toolNames()).containsExactly("run_sql");
        assertThat(app.code(browser)).as("no second trip upstream").isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "http://localhost:4001/callback,http://localhost:4002/callback",
        "http://127.0.0.1:4001/callback,http://127.0.0.1:4002/callback",
        "cursor://anysphere.cursor-mcp/oauth/callback https://www.cursor.com/agents/mcp/oauth/callback http://localhost:8787/callback,cursor://anysphere.cursor-mcp/oauth/callback",
        "https://www.cursor.com/agents/mcp/oauth/callback,https://www.cursor.com/agents/mcp/oauth/callback",
        "http://127.0.0.1:33418/ http://127.0.0.1/ https://vscode.dev/redirect https://insiders.vscode.dev/redirect,http://127.0.0.1:4003/",
        "http://127.0.0.1/ https://vscode.dev/redirect,https://vscode.dev/redirect",
        "https://claude.ai/api/mcp/auth_callback,https://claude.ai/api/mcp/auth_callback",
        "https://claude.com/api/mcp/auth_callback,https://claude.com/api/mcp/auth_callback"
    })
    void eachKnownClientsRedirectWorks(String registered, String used) {
        App app = register(gateway, "chat", List.of(registered.split(" ", -1)), used);
        assertThat(status(app.client(app.tokens(signedIn("ana"))))).isEqualTo(200);
    }

    @Test
    void aDeniedUpstreamConsentGivesItsCauseAndTheWayBack() {
        App app = register(gateway, "warehouse");
        Browser browser = signedIn("ben");
        Browser.Page denied = browser.submit(
                decide(browser, browser.open(app.authorizeUrl()), "allow").url(), Map.of("deny", "true"));
        assertPage(denied, 403, "Consent was denied");
        assertThat(app.client(granted(app.exchange(query(link(denied)).get("code"))))
                        .toolNames())
                .containsExactly("connect");
        assertThat(app.answer(decide(browser, browser.open(app.authorizeUrl()), "allow_only")))
                .containsKey("code");
    }

    @Test
    void aConfiguredClientNeedsItsSecret() {
        App app = new App(gateway, "portal", "https://portal.example/cb", "chat");
        String code = app.code(signedIn("ana"));
        assertError(app.exchange(code), 401, "invalid_client");
        assertError(app.exchange(code, "client_secret", "guess"), 401, "invalid_client");
        JsonNode tokens = granted(app.exchange(code, "client_secret", "s3cret"));
        granted(Http.send(Http.form(
                        gateway.url("/oauth/token"),
                        Map.of(
                                "grant_type",
                                "refresh_token",
                                "refresh_token",
                                tokens.get("refresh_token").stringValue()),
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString("portal:s3cret".getBytes(UTF_8))))
                .join());
    }

    @Test
    void aClientOrItsUserCanRevokeAndItHoldsAtOnce() {
        App app = register(gateway, "chat");
        Browser browser = signedIn("gwen");
        JsonNode first = app.tokens(browser);
        McpClient second = app.client(app.tokens(browser));
        assertThat(List.of(status(app.client(first)), status(second))).containsOnly(200);

        assertThat(app.post(
                                "/oauth/revoke",
                                Map.of(
                                        "client_id",
                                        app.id(),
                                        "token",
                                        first.get("refresh_token").stringValue()))
                        .statusCode())
                .isEqualTo(200);
        assertThat(List.of(status(app.client(first)), status(second))).containsExactly(401, 200);

        SignedInClients clients = People.of(gateway.installation()).clients();
        String id = clients.list(user("gwen")).get(0).id();
        assertThat(clients.revoke(user("ben"), id, grant -> {})).isEmpty();
        assertThat(clients.revoke(user("gwen"), id, grant -> {})).isPresent();
        assertThat(status(second)).isEqualTo(401);
    }

    @Test
    void otherSitesMayCallTheCookielessEndpointsOnly() {
        String[] origin = {"Origin", "https://inspector.example"};
        for (String path : List.of(
                "/oauth/token",
                "/oauth/register",
                "/oauth/revoke",
                "/.well-known/oauth-authorization-server",
                "/.well-known/oauth-protected-resource/mcp/chat")) {
            var reply = Http.send(Http.request(gateway.url(path), origin)
                            .method("OPTIONS", HttpRequest.BodyPublishers.noBody()))
                    .join();
            assertThat(reply.headers().firstValue("Access-Control-Allow-Origin"))
                    .hasValue("*");
            assertThat(reply.headers().firstValue("Access-Control-Allow-Credentials"))
                    .isEmpty();
        }
        assertError(
                Http.send(Http.form(gateway.url("/oauth/token"), Map.of(), origin))
                        .join(),
                400,
                "invalid_request");
        assertThat(Http.get(gateway.url("/oauth/authorize"), origin).statusCode())
                .isEqualTo(403);
    }

    @Test
    void signingOutEndsTheSessionAndWhatItHadStarted() {
        Browser browser = signedIn("ben");
        Browser.Page upstream = browser.open(gateway.url("/connect/warehouse"));
        assertThat(browser.submit(gateway.url("/signout"), Map.of()).status()).isEqualTo(403);
        Browser.Page home = browser.open(gateway.url("/signin?return_to=//evil.example"));
        assertPage(browser.submit(gateway.url("/signout"), home.fields()), 200, "Signed out");
        assertPage(pick(browser, upstream, "ben"), 403, "no longer signed in");
        assertPage(browser.open(gateway.url("/connect/warehouse")), 401, "Sign in with okta", "name=\"token\"");
    }
}
