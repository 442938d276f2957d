package dev.sluice.distribution.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UsersTest extends Company {
    @Override
    String more() {
        return """
                  held: {%s, access: {users: [team:analysts], approvers: [pat@example.com]}, tools: {run_sql: {}}}
                admins: [pat@example.com]
                accounts: [bot]
                approvals:
                  all: {servers: [held], tools: [run_sql]}
                """.formatted(TestGateway.entryFor(snowflake));
    }

    @Test
    void deactivatingEndsOverridesGrantsAndRequestsAndLeavesOtherPeoplesAlone() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        Browser browser = signedIn("ben");
        App app = App.register(gateway, "chat");
        McpClient signedIn = app.client(app.tokens(browser));
        McpClient ben = gateway.connected("ben", "held", snowflake);
        List<String> requests = List.of(
                hold(ben, "select 1"),
                hold(ben, "select 2"),
                hold(gateway.connected("gwen", "held", snowflake), "select 3"));
        pat.post(requests.get(0) + "/approve", "").expect(200);
        for (String person : List.of("ben", "gwen")) {
            pat.create("/servers/wiki/overrides/%s@example.com".formatted(person), "{'type':'header','value':'own'}");
        }

        assertThat(gateway.cli("user", "deactivate", "Ben@example.com").out())
                .isEqualTo("Deactivated ben@example.com.\n");

        assertThat(List.of(ben, signedIn)).map(App::status).containsOnly(401);
        assertThat(requests)
                .map(path -> pat.get(path).text("/status"))
                .containsExactly("revoked", "withdrawn", "pending");
        assertThat(pat.get("/servers/wiki/overrides").each("user")).containsExactly("gwen@example.com");
        assertThat(pat.get("/servers/held/connections").each("user")).containsExactly("gwen@example.com");
        assertThat(gateway.cli("user", "list").out()).containsPattern("ben@example.com +deactivated");
        assertThat(gateway.cli("user", "link", "ben@example.com").err()).contains("Reactivate them first");

        pat.post("/users/ben@example.com/deactivate", "").expect(200);
        assertThat(pat.post("/users/ben@example.com/reactivate", "").text("/state"))
                .isEqualTo("active");
        ApiClient.Reply log = pat.get("/activity?subject=ben@example.com");
        assertThat(log.each("action"))
                .startsWith("user.reactivate", "user.deactivate")
                .containsOnlyOnce("user.deactivate");
        assertThat(log.text("/items/1/after/approvals_closed")).isEqualTo("2");
        assertThat(List.of(ben, signedIn)).map(App::status).containsOnly(401);
    }

    @Test
    void aUserSignsOneClientOutAndCannotNameAnothersAsTheirOwn() {
        Browser browser = signedIn("ana");
        App app = App.register(gateway, "chat");
        List<McpClient> clients = List.of(app.client(app.tokens(browser)), app.client(app.tokens(browser)));
        ApiClient ana = ApiClient.of(gateway, "ana@example.com");
        String first =
                "/users/me/clients/" + ana.get("/users/me/clients").each("id").get(0);

        ApiClient.of(gateway, "gwen@example.com")
                .send("DELETE", first, null, null)
                .expect(404);
        assertThat(clients).map(App::status).containsExactly(200, 200);
        ana.send("DELETE", first, null, null).expect(204);
        assertThat(clients).map(App::status).containsExactly(401, 200);
    }

    @Test
    void theCommandLineKnowsTheTeamsThatStoredGroupsGive() {
        signedIn("ana");
        gateway.connected("ana", "warehouse", snowflake).toolNames();

        assertThat(gateway.cli("user", "list").out()).containsPattern("ana@example.com +active +analysts");
        TestGateway.Output explained = gateway.cli(
                "explain",
                "--user",
                "ana@example.com",
                "--server",
                "warehouse",
                "--tool",
                "run_sql",
                "--args",
                "{\"sql\":\"select 1\"}");
        assertThat(explained.out()).as(explained.err()).contains("The call would run.");
    }

    @Test
    void aLinkSignsOneBrowserInAndNoneIsMadeForAnAccount() {
        URI link =
                URI.create(gateway.cli("user", "link", "kim@example.com").out().strip());

        App.assertPage(App.browser().open(link), 200, "signed in as kim@example.com");
        App.assertPage(App.browser().open(link), 401, "This link is spent");
        assertThat(gateway.cli("user", "link", "account:bot").err()).contains("only a person can sign in");
        assertThat(ApiClient.of(gateway, "pat@example.com")
                        .get("/activity?action=user.link")
                        .each("subject"))
                .containsExactly("kim@example.com");
    }

    @Test
    void aMisspeltNameAndOnesOwnAreRefused() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");

        pat.post("/users/anna@example.com/deactivate", "").expect(404);
        pat.post("/users/ana/deactivate", "").expect(422);
        pat.post("/users/PAT@example.com/deactivate", "").expect(409);
    }

    private static String hold(McpClient client, String sql) {
        return "/approvals/" + client.sql(sql).result().at("/_meta/approval_id").stringValue();
    }

    @Test
    void aPauseFollowsItsUserToANewAddressAndALoginAloneRenamesNobody() {
        assertThat(App.status(withJwt("eve", "email", "eve@example.com"))).isEqualTo(200);
        assertThat(App.status(withJwt("eve", "upn", "ev01@example.com"))).isEqualTo(200);
        gateway.cli("pause", "--user", "eve@example.com");

        App.status(withJwt("eve", "email", "eve.new@example.com"));

        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        assertThat(pat.get("/pauses").each("user")).containsExactly("eve.new@example.com");
        assertThat(pat.get("/activity?action=user.rename").each("subject")).containsExactly("eve.new@example.com");
    }

    @Test
    void anAddressGoesToANewIdentityOnlyOnceItIsUntied() {
        assertThat(App.status(withJwt("first", "email", "rae@example.com"))).isEqualTo(200);
        assertThat(App.status(withJwt("second", "email", "rae@example.com"))).isEqualTo(401);

        assertThat(gateway.cli("user", "untie", "rae@example.com").out()).isEqualTo("Untied rae@example.com.\n");

        assertThat(App.status(withJwt("second", "email", "rae@example.com"))).isEqualTo(200);
        assertThat(App.status(withJwt("first", "email", "rae@example.com"))).isEqualTo(401);
    }

    @Test
    void somebodyWhomOnlyTheConfigurationKnowsCanBeDeactivated() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        pat.create("/teams/newcomers", "{'members':['nia@example.com']}");

        pat.post("/users/nai@example.com/deactivate", "").expect(404);
        pat.post("/users/nia@example.com/deactivate", "").expect(200);

        assertThat(App.status(withJwt("nia", "email", "nia@example.com"))).isEqualTo(401);
    }

    @Test
    void aClientsConsentDoesNotPassToTheNextServerOfTheName() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        String entry = "{'url':'%s','access':{'users':['team:analysts']}}".formatted(snowflake.mcpUrl());
        pat.create("/servers/reused", entry);
        App app = App.register(gateway, "reused");
        McpClient client = app.client(app.tokens(signedIn("gwen")));
        assertThat(App.status(client)).isEqualTo(200);

        pat.delete("/servers/reused").expect(204);
        pat.create("/servers/reused", entry);

        assertThat(App.status(client)).isEqualTo(401);
    }

    private McpClient withJwt(String subject, String claim, String address) {
        return new McpClient(
                gateway.url("/mcp/chat"),
                provider.mint(Map.of(
                        "sub", subject, claim, address, "aud", "api://sluice", "groups", List.of("data-analysts"))));
    }
}
