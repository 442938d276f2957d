package dev.sluice.distribution.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.admin.console.guide.ClientApp;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HomeAndPeopleTest {
    private static final String MARKUP = "<script>alert(1)</script>";

    private static SnowflakeSandbox snowflake;
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static Visitor ana;
    private static Visitor pat;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        upstream = new FakeUpstream("echo");
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                teams:
                  analysts: {members: [ana@example.com, ben@example.com]}
                servers:
                  warehouse: {%s, access: {users: [team:analysts]}}
                  chat: {url: '%s', access: {users: [team:analysts]}, tools: {echo: {}}}
                  payroll: {url: '%<s', access: {users: [gwen@example.com]}, tools: {echo: {}}}
                virtual_servers:
                  toolbox: {tools: [chat/echo], access: {users: [team:analysts]}}
                approvals:
                  talking: {servers: [chat], tools: all, valid_for: once}
                budgets:
                  daily: {per: user, scanned: 5TB, every: day}
                """.formatted(TestGateway.entryFor(snowflake), upstream.url()));
        ana = Visitor.signIn(gateway, "ana");
        pat = Visitor.signIn(gateway, "pat");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
        snowflake.close();
    }

    @Test
    void homeShowsOnlyWhatIsOnesOwn() {
        String held = gateway.client("ana@example.com", "chat")
                .call("echo", Map.of())
                .result()
                .at("/_meta/approval_id")
                .asString();

        assertThat(ana.open("/").body())
                .contains("/guide/warehouse", "/guide/toolbox", "daily", " left</strong>", held)
                .doesNotContain("payroll");
        assertThat(pat.open("/").body()).contains("No server is open to you").doesNotContain(held);
        assertThat(ana.open("/guide/payroll").status()).isEqualTo(404);
    }

    @Test
    void aConnectionShowsItsLoginUntilItIsEnded() {
        gateway.connected("ana", "warehouse", snowflake);

        assertThat(ana.open("/").body()).contains(">Connected<", "<td>ANA</td>", "<td>ANALYST_EMEA</td>");
        assertThat(ana.post("/me/connections/warehouse/disconnect").body())
                .contains("Disconnected from warehouse", "Not connected", "/connect/warehouse?for=");
    }

    @Test
    void aTokenIsShownOnceAndOnlyItsOwnerRevokesIt() {
        Visitor ben = Visitor.signIn(gateway, "ben");
        Browser.Page made = ben.post("/me/tokens", "name", MARKUP, "scope", "mcp", "expires", "7d");
        String token = first("<pre>(.+?)</pre>", made);
        McpClient client = new McpClient(gateway.url("/mcp/chat"), token);
        String revoke = first("action=\"(/me/tokens/[^\"]+)\"", ben.open("/"));

        assertThat(made.body() + ben.open("/").body())
                .containsOnlyOnce(token)
                .contains("&lt;script&gt;")
                .doesNotContain(MARKUP);
        assertThat(ana.post(revoke).status()).isEqualTo(404);
        assertThat(ben.browser().submit(gateway.url(revoke), Map.of()).status()).isEqualTo(403);
        assertThat(client.toolNames()).contains("echo");
        assertThat(ben.post(revoke).body()).contains("Revoked the token").doesNotContain(revoke);
        assertThat(client.request("tools/list", Map.of()).status()).isEqualTo(401);
    }

    @Test
    void aRefusedFormKeepsWhatWasTyped() {
        assertThat(ana.post("/me/tokens", "name", "n".repeat(65), "scope", "api", "expires", "7d")
                        .body())
                .contains("1 to 64", "n".repeat(65), "value=\"api\" selected");
        assertThat(pat.post("/people/teams", "name", "odd", "members", MARKUP).body())
                .contains("value=\"odd\"", "&lt;script&gt;", "aria-invalid")
                .doesNotContain(MARKUP);
        assertThat(pat.post("/people/teams", "name", "analysts").body()).contains("name of a team already");
    }

    @ParameterizedTest
    @EnumSource
    void everyClientHasASnippetForEitherCredential(ClientApp client) {
        String page = "/guide/toolbox?client=" + Values.label(client);
        String snippet = "(?s).*<pre>(.+?)</pre>";
        String url = gateway.url("/mcp/toolbox").toString();

        assertThat(first(snippet, ana.open(page))).contains(url).doesNotContain("{{", "TOKEN");
        assertThat(first(snippet, ana.open(page + "&by=token")))
                .contains(url)
                .containsIgnoringCase("bearer")
                .doesNotContain("{{");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/people",
                "/people/users/ana@example.com",
                "/people/teams",
                "/people/teams/analysts",
                "/people/accounts"
            })
    void peopleIsForAdminsInABrowser(String path) {
        assertThat(pat.open(path).status()).isEqualTo(200);
        assertThat(ana.open(path).status()).isEqualTo(403);
        for (Scope scope : Scope.values()) {
            String bearer = "Bearer " + gateway.token("pat@example.com", scope);
            assertThat(Http.send(Http.request(gateway.url(path), "Authorization", bearer))
                            .join()
                            .headers()
                            .firstValue("Location"))
                    .hasValueSatisfying(location -> assertThat(location).contains("/signin"));
        }
    }

    @Test
    void anAdminDeactivatesAndReactivates() {
        McpClient gwen = gateway.client("gwen@example.com", "payroll");
        String page = "/people/users/gwen@example.com";

        assertThat(ana.post(page + "/deactivate").status()).isEqualTo(403);
        assertThat(pat.post(page + "/deactivate").body()).contains(">Deactivated<");
        assertThat(gwen.request("tools/list", Map.of()).status()).isEqualTo(401);
        assertThat(pat.post(page + "/reactivate").body()).contains(">Active<");
    }

    @Test
    void aTeamIsMadeEditedAndDeleted() {
        String page = "/people/teams/finance";
        assertThat(ana.post("/people/teams", "name", "finance").status()).isEqualTo(403);
        pat.post("/people/teams", "name", "finance", "members", "ana@example.com");
        String version = pat.open(page).fields().get("version");

        assertThat(pat.post(page, "version", version, "idp_groups", "CN=Finance,DC=example\r\n")
                        .body())
                .contains("Saved finance", "CN=Finance,DC=example");
        assertThat(pat.post(page + "/delete", "version", version).status()).isEqualTo(412);
        assertThat(pat.post(page + "/delete", "version", pat.open(page).fields().get("version"))
                        .body())
                .contains("Deleted finance");
    }

    @Test
    void anAccountsTokenEndsWithIt() {
        String page = "/people/accounts/nightly";
        String[] form = {"name", "cron", "scope", "api", "expires", "1d"};
        pat.post("/people/accounts", "name", "nightly");
        String bearer = "Bearer " + first("<pre>(.+?)</pre>", pat.post(page + "/tokens", form));

        assertThat(ana.post(page + "/tokens", form).status()).isEqualTo(403);
        assertThat(pat.open(page).body()).contains("cron", "issued by pat@example.com");
        assertThat(new Browser()
                        .open(gateway.url("/api/v1/me"), "Authorization", bearer)
                        .body())
                .contains("account:nightly");
        pat.post(page + "/delete", "version", pat.open(page).fields().get("version"));
        assertThat(new Browser()
                        .open(gateway.url("/api/v1/me"), "Authorization", bearer)
                        .status())
                .isEqualTo(401);
    }

    private static String first(String pattern, Browser.Page page) {
        return Pattern.compile(pattern)
                .matcher(page.body())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
