package dev.sluice.distribution.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.store.usage.RollUps;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;

class UsagePagesTest {
    private static final String MARKUP = "<script>alert(1)</script>";
    private static final String FORMULA = "=HYPERLINK(\"x\")";

    private static FakeUpstream upstream;
    private static IdentityProviderSandbox provider;
    private static TestGateway gateway;
    private static Browser pat;

    @BeforeAll
    static void makeCalls(@TempDir Path directory) {
        upstream = new FakeUpstream("echo");
        provider = IdentityProviderSandbox.start();
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                credit_price: 3.00
                identity_providers:
                  idp: {issuer: '%s', client_id: '%s', client_secret: '%s'}
                teams:
                  analysts: {members: [ana@example.com, ben@example.com]}
                  finance: {members: [ben@example.com]}
                servers:
                  chat: {url: '%s', access: {users: [team:analysts], managers: [gwen@example.com]}, tools: {echo: {}}}
                  wiki: {url: '%<s', access: {users: [team:analysts]}, tools: {echo: {}}}
                  spare: {url: '%<s', access: {users: [team:analysts]}, tools: {echo: {}}}
                rules:
                  no-shouting: {when: has(args.shout), then: deny}
                """.formatted(
                        provider.issuer(), provider.clientId(), provider.clientSecret(), upstream.url()));
        provider.registerRedirectUri(gateway.url("/signin/callback"));
        gateway.client("ana@example.com", "chat").call("echo", Map.of("sql", MARKUP));
        gateway.client("ana@example.com", "chat").call("echo", Map.of("shout", true));
        gateway.client("ana@example.com", "wiki").call(FORMULA, Map.of());
        gateway.client("ben@example.com", "wiki").call("echo", Map.of());
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            new RollUps(gateway.installation().store().database())
                    .catchUp(Instant.now().plusSeconds(3));
            return api("pat", "/usage").at("/total/calls").asInt() == 4;
        });
        pat = signedIn("pat");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        provider.close();
        upstream.close();
    }

    @ParameterizedTest
    @CsvSource({
        "pat, '', 4",
        "pat, team=finance, 1",
        "pat, user=Ana@example.com&tool=echo, 2",
        "pat, range=13mo&server=wiki, 2",
        "gwen, '', 2",
        "gwen, server=wiki, 0",
        "ana, '', 3",
        "ben, team=analysts, 1"
    })
    void eachPersonCountsOnlyWhatTheyMaySee(String person, String query, int calls) {
        assertThat(api(person, "/usage?" + query).at("/total/calls").asInt()).isEqualTo(calls);
    }

    @Test
    void tellsFailuresFromWhatWasStopped() {
        JsonNode total = api("pat", "/usage").get("total");
        assertThat(total.get("failed")).hasToString("{\"unknown_tool\":1}");
        assertThat(total.get("stopped")).hasToString("{\"policy\":1}");
        assertThat(open(pat, "/metrics-overview").body()).contains("Unknown tool", "25.0%", "ben@example.com");
    }

    @Test
    void theReportCountsSomebodyInTwoTeamsOnce() {
        JsonNode report = api("pat", "/usage/report");
        assertThat(report.get("lines").findValues("teams"))
                .map(JsonNode::toString)
                .containsExactlyInAnyOrder("[\"analysts\"]", "[\"analysts\",\"finance\"]");
        assertThat(report.at("/total/calls").asInt()).isEqualTo(2);
        assertThat(open(pat, "/metrics-overview/report").body())
                .contains("analysts + finance", "Cortex tokens", "priced at 3.0");
    }

    @Test
    void whatCallersWroteStaysTextOnPagesAndInSpreadsheets() {
        String id = gateway.calls().get(0).get("id").asString();
        for (String path : List.of("/calls", "/calls/" + id)) {
            assertThat(open(pat, path).body()).contains("&lt;script&gt;alert").doesNotContain(MARKUP);
        }
        String[][] rows = CsvMapper.builder()
                .enable(CsvReadFeature.WRAP_AS_ARRAY)
                .build()
                .readValue(open(pat, "/calls.csv?outcome=unknown_tool").body().getBytes(UTF_8), String[][].class);
        assertThat(rows).hasNumberOfRows(2);
        assertThat(rows[1]).contains("'" + FORMULA).doesNotContain(FORMULA);
        assertThat(rows[1][0]).matches("'[0-9]{19}");
    }

    @Test
    void aUserSeesNeitherOtherPeoplesCallsNorPoliciesNorChanges() {
        Browser ben = signedIn("ben");
        assertThat(open(ben, "/calls").body()
                        + open(ben, "/calls.csv").body()
                        + open(ben, "/metrics-overview").body())
                .doesNotContain("ana@");
        assertThat(Stream.of(
                        "/calls/" + gateway.calls().get(0).get("id").asString(),
                        "/activity/1",
                        "/activity",
                        "/policies",
                        "/policies/explain"))
                .map(path -> open(ben, path).status())
                .containsExactly(404, 404, 403, 403, 403);
    }

    @Test
    void aBadFilterIsMarkedAndKept() {
        Browser.Page page = open(pat, "/calls?since=soon");
        assertThat(page.status()).isEqualTo(422);
        assertThat(page.body()).contains("value=\"soon\"", "aria-invalid");
    }

    @Test
    void aRuleIsCorrectedSavedEnforcedAndShownAsADiff() {
        Browser.Page form = open(pat, "/policies/rules/new");
        Browser.Page refused = post(
                "/policies/rules", form.fields("name", "quiet", "servers", "spare", "when", "args.(", "then", "deny"));
        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.body()).containsPattern("aria-invalid=\"true\">args\\.\\(<");

        Browser.Page saved = post(
                "/policies/rules", form.fields("name", "quiet", "servers", "spare", "when", "true", "then", "deny"));
        assertThat(saved.body()).contains("Saved quiet", "Read-only: in the file");
        Map<String, String> question = form.fields("user", "ana@example.com", "server", "spare", "tool", "echo");
        assertThat(post("/policies/explain", question).body()).contains("It would be refused.");

        Map<String, String> edit =
                open(pat, "/policies/rules/edit/quiet").fields("servers", "spare", "when", "false", "then", "deny");
        assertThat(post("/policies/rules/edit/quiet", edit).status()).isEqualTo(200);
        assertThat(post("/policies/rules/edit/quiet", edit).status()).isEqualTo(412);
        assertThat(post("/policies/explain", question).body()).contains("It would run.");
        String change =
                api("pat", "/activity?action=rule.update").at("/items/0/id").asString();
        assertThat(open(pat, "/activity/" + change).body())
                .containsPattern("<del>.*true")
                .containsPattern("<ins>.*false");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "approvals | servers;spare;tools;destructive;valid_for;10m | destructive",
                "limits | servers;spare;calls;6000;every;1m | 6000",
                "budgets | per;team;scanned;5TB;every;day | 5TB",
                "guardrails | servers;spare;detect;email, card;patterns;staff: EMP-[0-9]+ | staff: EMP-[0-9]+"
            })
    void everyKindOfPolicyIsMadeAndDeleted(String section, String fields, String shown) {
        String path = "/policies/" + section;
        assertThat(post(path, open(pat, path + "/new").fields(("name;made;" + fields).split(";")))
                        .body())
                .contains("Saved made", shown);
        assertThat(post(path + "/delete/made", open(pat, path + "/edit/made").fields())
                        .body())
                .contains("Deleted made", "None yet");
    }

    @Test
    void aChannelsSecretIsKeptButNeverShown() {
        String url = gateway.opsUrl("/secret-path").toString();
        post(
                "/policies/channels?type=slack",
                open(pat, "/policies/channels/new?type=slack").fields("name", "team", "url", url));
        Browser.Page form = open(pat, "/policies/channels/edit/team");
        assertThat(form.body()).contains("One is stored").doesNotContain("secret-path");
        assertThat(post("/policies/channels/edit/team", form.fields("url", "")).body())
                .contains("Saved team");
        assertThat(post("/policies/channels/test/team", form.fields()).body())
                .contains("not delivered", "404")
                .doesNotContain("secret-path");
    }

    private static Browser signedIn(String person) {
        Browser browser = new Browser();
        browser.submit(browser.open(gateway.url("/calls")).url(), Map.of("user", person));
        return browser;
    }

    private static Browser.Page open(Browser browser, String path) {
        return browser.open(gateway.url(path));
    }

    private static Browser.Page post(String path, Map<String, String> fields) {
        return pat.submit(gateway.url(path), fields);
    }

    private static JsonNode api(String person, String path) {
        String token = gateway.token(person + "@example.com", Scope.API);
        return Json.MAPPER.readTree(
                Http.send(Http.request(gateway.url("/api/v1" + path), "Authorization", "Bearer " + token))
                        .join()
                        .body());
    }
}
