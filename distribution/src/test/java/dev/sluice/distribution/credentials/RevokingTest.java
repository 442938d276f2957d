package dev.sluice.distribution.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.sandbox.identity.IdentityProviderSandbox.Endpoint;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two replicas share a store. Every change is made through one, and must hold from the next call on the other. */
class RevokingTest {
    private static final String PAT = "pat@example.com";
    private static final String GWEN = "gwen@example.com";
    private static final String NIGHTLY = "/servers/warehouse/overrides/account:nightly";

    @TempDir
    static Path directory;

    private static SnowflakeSandbox snowflake;
    private static IdentityProviderSandbox provider;
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static TestGateway other;
    private static String declared;

    @BeforeAll
    static void start() throws IOException {
        snowflake = SnowflakeSandbox.start();
        provider = IdentityProviderSandbox.start();
        upstream = new FakeUpstream("echo");
        provider.registerClient("sluice", "secret");
        declared = snowflake.issueProgrammaticAccessToken("gwen");
        gateway = TestGateway.start(Files.createDirectory(directory.resolve("a")), yaml());
        other = TestGateway.start(Files.createDirectory(directory.resolve("b")), yaml());
    }

    private static String yaml() {
        String client =
                "token_url: '%s', client_id: sluice, client_secret: secret".formatted(provider.url(Endpoint.TOKEN));
        return """
                data_dir: ../data
                admins: [pat@example.com]
                accounts: [nightly]
                identity_providers: {okta: {issuer: '%s', audience: sluice}}
                server_groups:
                  all: {access: {users: [ana@example.com, ben@example.com, 'account:nightly'], managers: [gwen@example.com]}}
                servers:
                  warehouse: {%2$s, group: all, tools: {run_sql: {}}}
                  finance: {%2$s, group: all, tools: {run_sql: {}}, auth_overrides: {'account:nightly': {type: pat, token: '%3$s'}}}
                  shared: {url: '%4$s', group: all, tools: {echo: {}}, auth: {type: client_credentials, %5$s}}
                  exchanged: {url: '%4$s', group: all, tools: {echo: {}}, auth: {type: token_exchange, identity_provider: okta, %5$s}}
                """.formatted(provider.issuer(), TestGateway.entryFor(snowflake), declared, upstream.url(), client);
    }

    @AfterEach
    void revoke() {
        snowflake.beforeTokenReply(() -> {});
        revokeAll("warehouse");
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : List.<AutoCloseable>of(gateway, other, snowflake, provider, upstream)) {
            part.close();
        }
    }

    @Test
    void aManagerGivesAnAccountACredentialThatNobodyCanReadBack() throws IOException {
        McpClient nightly = gateway.client("account:nightly", "warehouse");
        assertThat(nightly.sql("select 1").reason()).isEqualTo("not_connected");
        String token = snowflake.issueProgrammaticAccessToken("ben");

        HttpResponse<String> created = api(GWEN, "PUT " + NIGHTLY, pat(token));
        assertThat(created.statusCode()).isEqualTo(201);
        assertThat(whoIs(nightly)).isEqualTo("BEN");
        assertThat(List.of(
                        created,
                        api(GWEN, "GET /servers/warehouse/overrides", ""),
                        api(PAT, "GET /activity?action=override.create", "")))
                .allSatisfy(reply ->
                        assertThat(reply.body()).contains("account:nightly").doesNotContain(token));
        assertThat(other.installation()
                        .store()
                        .database()
                        .<byte[]>run(handle -> handle.select("SELECT sealed FROM overrides WHERE server = 'warehouse'")
                                .mapTo(byte[].class)
                                .one()))
                .asString(ISO_8859_1)
                .doesNotContain(token);

        String next = pat(snowflake.issueProgrammaticAccessToken("gwen"));
        String version = created.headers().firstValue("ETag").orElseThrow();
        assertThat(api(GWEN, "PUT " + NIGHTLY, next).statusCode()).isEqualTo(428);
        assertThat(api(GWEN, "PUT " + NIGHTLY, next, "If-Match", version).statusCode())
                .isEqualTo(200);
        assertThat(api(GWEN, "PUT " + NIGHTLY, next, "If-Match", version).statusCode())
                .isEqualTo(412);
        assertThat(whoIs(nightly)).isEqualTo("GWEN");

        assertThat(api(GWEN, "DELETE " + NIGHTLY, "").statusCode()).isEqualTo(204);
        assertThat(nightly.sql("select 1").reason()).isEqualTo("not_connected");
    }

    @Test
    void aManagerCannotNameATokenEndpointOrReplaceWhatTheFileDeclares() {
        HttpResponse<String> refused = api(GWEN, "PUT " + NIGHTLY, """
                {"type": "client_credentials", "token_url": "%s", "client_id": "a", "client_secret": "b"}""".formatted(upstream.url()));
        assertThat(refused.statusCode()).isEqualTo(422);
        assertThat(refused.body()).contains("token_url: cannot be set here");
        assertThat(api(GWEN, "PUT /servers/finance/overrides/account:nightly", pat("t"))
                        .statusCode())
                .isEqualTo(409);
        assertThat(api(GWEN, "PUT /servers/warehouse/overrides/account:nobody", pat("t"))
                        .body())
                .contains("unknown account");
    }

    @Test
    void revokingEndsEveryGrantAndOverrideAndSaysWhatRemains() {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        McpClient nightly = gateway.client("account:nightly", "warehouse");
        api(GWEN, "PUT " + NIGHTLY, pat(snowflake.issueProgrammaticAccessToken("ben")));
        assertThat(List.of(whoIs(ana), whoIs(nightly))).containsExactly("ANA", "BEN");
        snowflake.clearObservations();

        JsonNode reply = revokeAll("warehouse");

        assertThat(List.of(ana, nightly))
                .allSatisfy(
                        client -> assertThat(client.sql("select 1").reason()).isEqualTo("not_connected"));
        assertThat(snowflake.requests()).isEmpty();
        assertThat(reply.get("note").stringValue()).contains("Snowflake's own grant remains");
        assertThat(reply.get("sql").get(0).stringValue())
                .startsWith("ALTER USER \"ANA\" REMOVE DELEGATED AUTHORIZATIONS");
        assertThat(items(PAT, "/activity?action=credentials.revoke").get(0).get("before"))
                .hasToString("{\"connections\":[\"ana@example.com\"],\"overrides\":[\"account:nightly\"]}");
        assertThat(whoIs(gateway.connected("ana", "warehouse", snowflake))).isEqualTo("ANA");
    }

    @Test
    void aTokenThatIsBeingRefreshedIsRevokedToo() {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        assertThat(whoIs(ana)).isEqualTo("ANA");
        snowflake.expireAccessTokens();
        snowflake.clearObservations();
        snowflake.beforeTokenReply(() -> revokeAll("warehouse"));

        assertThat(ana.sql("select 1").reason()).isEqualTo("not_connected");
        assertThat(ana.sql("select 2").reason()).isEqualTo("not_connected");
        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(snowflake.calls()).isEmpty();
        assertThat(items(GWEN, "/servers/warehouse/connections")).isEmpty();
    }

    @Test
    void aConsentWhoseCodeIsBeingExchangedIsRevokedToo() {
        McpClient ana = gateway.client("ana@example.com", "warehouse");
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
        snowflake.beforeTokenReply(() -> revokeAll("warehouse"));
        Browser browser = new Browser();
        Browser.Page consent =
                browser.open(gateway.url("/connect/warehouse"), "Authorization", "Bearer " + ana.token());

        assertThat(browser.submit(consent.url(), Map.of("user", "ana")).status())
                .isEqualTo(409);
        assertThat(ana.sql("select 1").reason()).isEqualTo("not_connected");
    }

    @Test
    void aDeclaredOverrideStaysRefusedUntilItsSecretChanges() {
        McpClient nightly = gateway.client("account:nightly", "finance");
        assertThat(whoIs(nightly)).isEqualTo("GWEN");

        revokeAll("finance");
        assertThat(nightly.sql("select 1").text()).contains("was revoked", "auth_overrides");
        assertThat(items(GWEN, "/servers/finance/overrides")
                        .get(0)
                        .get("revoked")
                        .booleanValue())
                .isTrue();

        declared = snowflake.issueProgrammaticAccessToken("ben");
        restartWith(yaml());
        assertThat(whoIs(nightly)).isEqualTo("BEN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shared", "exchanged"})
    void aRevokedTokenThatWasOnlyCachedIsNotSentAgain(String server) {
        McpClient ben = new McpClient(gateway.url("/mcp/" + server), provider.accessToken("ben", "sluice"));
        String before = sentBy(ben);
        assertThat(sentBy(ben)).isEqualTo(before);

        revokeAll(server);

        assertThat(sentBy(ben)).isNotEqualTo(before);
    }

    @Test
    void aUserDisconnectsAndAnAdminDisconnectsAnother() {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        McpClient ben = gateway.connected("ben", "warehouse", snowflake);
        assertThat(whoIs(ana)).isEqualTo("ANA");
        assertThat(items(GWEN, "/servers/warehouse/connections").findValuesAsString("upstream_user"))
                .containsExactly("ANA", "BEN");
        assertThat(items("ana@example.com", "/connections").findValuesAsString("user"))
                .containsExactly("ana@example.com");

        assertThat(api("ana@example.com", "DELETE /connections/warehouse", "").body())
                .contains("REMOVE DELEGATED");
        assertThat(ana.sql("select 1").reason()).isEqualTo("not_connected");
        assertThat(whoIs(ben)).isEqualTo("BEN");

        assertThat(api(PAT, "DELETE /servers/warehouse/connections/Ben@example.com", "")
                        .statusCode())
                .isEqualTo(200);
        assertThat(ben.sql("select 1").reason()).isEqualTo("not_connected");
        assertThat(items(PAT, "/activity?action=connection.delete").findValuesAsString("actor"))
                .containsExactly(PAT, "ana@example.com");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "warehouse: {url: 'http://127.0.0.1 | warehouse: {url: 'http://localhost",
                "type: oauth, | type: oauth, token_url: 'http://localhost/token',",
                "client_id: ' | client_id: 'other"
            })
    void whatAServerHeldIsDeletedWhenItLeadsElsewhereAndDoesNotComeBack(String setting, String changed) {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        McpClient nightly = gateway.client("account:nightly", "warehouse");
        api(GWEN, "PUT " + NIGHTLY, pat(snowflake.issueProgrammaticAccessToken("ben")));
        restartWith(yaml().replace("{run_sql: {}}", "{run_sql: {}, revenue: {}}"));
        assertThat(List.of(whoIs(ana), whoIs(nightly))).containsExactly("ANA", "BEN");

        restartWith(yaml().replace(setting, changed));
        restartWith(yaml());

        assertThat(List.of(ana, nightly))
                .allSatisfy(
                        client -> assertThat(client.sql("select 1").reason()).isEqualTo("not_connected"));
    }

    @Test
    void aServerThatTheFileBrieflyLacksLosesNothing() {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        McpClient nightly = gateway.client("account:nightly", "warehouse");
        api(GWEN, "PUT " + NIGHTLY, pat(snowflake.issueProgrammaticAccessToken("ben")));

        restartWith(yaml().replace("warehouse:", "warehuose:"));
        assertThat(api(PAT, "PUT /teams/meanwhile", "{}").statusCode()).isEqualTo(201);
        restartWith(yaml());

        assertThat(List.of(whoIs(ana), whoIs(nightly))).containsExactly("ANA", "BEN");
    }

    private static void restartWith(String yaml) {
        gateway.write(yaml);
        gateway.restart();
    }

    private static String whoIs(McpClient client) {
        return client.sql("select current_user()").rows().get(0).get(0);
    }

    private static String sentBy(McpClient client) {
        assertThat(client.call("echo", Map.of()).succeeded()).isTrue();
        return upstream.calls().get(upstream.calls().size() - 1).headers().getFirst("Authorization");
    }

    private static String pat(String token) {
        return Json.object().put("type", "pat").put("token", token).toString();
    }

    private static JsonNode revokeAll(String server) {
        return json(api(PAT, "DELETE /servers/" + server + "/credentials", ""));
    }

    private static JsonNode items(String user, String path) {
        return json(api(user, "GET " + path, "")).get("items");
    }

    private static JsonNode json(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return Json.MAPPER.readTree(reply.body());
    }

    private static HttpResponse<String> api(String user, String line, String body, String... headers) {
        String[] parts = line.split(" ", 2);
        return Http.send(Http.request(other.url("/api/v1" + parts[1]), headers)
                        .header("Authorization", "Bearer " + other.token(user, Scope.API))
                        .method(parts[0], HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }
}
