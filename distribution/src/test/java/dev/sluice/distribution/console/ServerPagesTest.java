package dev.sluice.distribution.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerPagesTest {
    private static final String MARKUP = "<script>alert(1)</script>";
    private static final String NEW = "/servers/-/new?kind=remote";

    private static FakeUpstream upstream;
    private static Site site;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("echo", "other");
        site = new Site(directory, """
                servers:
                  chat:
                    url: '%s'
                    auth: {type: header, value: file-secret}
                    access: {users: [ana@example.com], managers: [gwen@example.com]}
                    tools: {echo: {}}
                """.formatted(upstream.url()));
    }

    @AfterAll
    static void stop() {
        site.close();
        upstream.close();
    }

    @ParameterizedTest
    @CsvSource({
        "/servers, 200, 200, 200, 200",
        "/servers/chat, 200, 200, 200, 404",
        "/servers/chat/playground, 200, 200, 200, 404",
        "/servers/chat/tools, 200, 200, 403, 404",
        "/servers/chat/tool?name=echo, 200, 200, 403, 404",
        "/servers/chat/access, 200, 200, 403, 404",
        "/servers/chat/credentials, 200, 200, 403, 404",
        "/servers/chat/settings, 200, 403, 403, 404",
        "/servers/-/new, 200, 403, 403, 403",
        "/servers/-/groups, 200, 403, 403, 403"
    })
    void eachRoleOpensOnlyItsPagesAndNoneShowsASecret(String path, int admin, int manager, int user, int stranger) {
        assertThat(Stream.of("pat", "gwen", "ana", "ben").map(person -> site.open(person, path)))
                .allSatisfy(page -> assertThat(page.body()).doesNotContain("file-secret"))
                .extracting(Browser.Page::status)
                .containsExactly(admin, manager, user, stranger);
    }

    @Test
    void whatTheFileDeclaresIsReadOnlyAndSaysSo() {
        assertThat(site.open("pat", "/servers/chat/settings").body()).contains("read-only here", "<fieldset disabled");
        assertThat(submit("pat", "/servers/chat/tools", "off", "echo").status()).isEqualTo(409);
    }

    @Test
    void aSnowflakeServerIsAddedFromItsParts() {
        assertThat(site.open("pat", "/servers/-/new").body())
                .contains(site.gateway().url("/oauth/callback").toString());
        submit(
                "pat",
                "/servers/-/new",
                "name",
                "sales",
                "account",
                "Acme-My_Prod",
                "database",
                "AI",
                "schema",
                "MCP",
                "object",
                "SALES",
                "auth.type",
                "oauth",
                "auth.client_id",
                "id",
                "auth.client_secret",
                "hunter2");

        assertThat(site.open("pat", "/servers/sales/settings").body())
                .contains(
                        "https://acme-my-prod.snowflakecomputing.com/api/v2/databases/AI/schemas/MCP/mcp-servers/SALES")
                .doesNotContain("hunter2");
    }

    @Test
    void aRefusedFormKeepsAllThatWasTypedButSecrets() {
        Browser.Page page = submit(
                "pat",
                NEW,
                "name",
                "typo",
                "url",
                MARKUP,
                "auth.type",
                "header",
                "auth.value",
                "hunter2",
                "access.users",
                "ben@example.com");

        assertThat(page.status()).isEqualTo(422);
        assertThat(page.body())
                .contains("value=\"typo\"", ">ben@example.com</textarea>", "aria-describedby=\"n-url\" aria-invalid")
                .doesNotContain(MARKUP, "hunter2");
    }

    @Test
    void anEditKeepsASecretThatWasLeftEmptyUntilItIsReplaced() {
        McpClient ana = add("keyed");
        assertThat(submit(
                                "pat",
                                "/servers/keyed/settings",
                                "auth.type",
                                "header",
                                "auth.name",
                                "X-Key",
                                "auth.value",
                                "")
                        .status())
                .isEqualTo(200);
        assertThat(sent(ana, "X-Key")).isEqualTo("first");

        Browser.Page page = site.post(
                "pat",
                "/servers/keyed/credentials",
                "/servers/keyed/secrets",
                "secret",
                "auth-value",
                "value",
                "hunter2");
        assertThat(page.body()).contains("Stored auth-value").doesNotContain("hunter2");
        assertThat(sent(ana, "X-Key")).isEqualTo("hunter2");
    }

    @Test
    void anOverrideHoldsUntilAnAdminRevokesAllTokens() {
        McpClient ana = add("shared");
        String page = "/servers/shared/credentials";
        site.post(
                "pat",
                page,
                "/servers/shared/overrides",
                "user",
                "Ana@example.com",
                "auth.type",
                "header",
                "auth.value",
                "own");
        assertThat(sent(ana, "Authorization")).isEqualTo("own");

        assertThat(site.post("ana", "/servers", "/servers/shared/revoke").status())
                .isEqualTo(403);
        assertThat(site.post("pat", page, "/servers/shared/revoke").body()).contains("0 connections and 1 override");
        assertThat(sent(ana, "Authorization")).isEqualTo("first");
    }

    @Test
    void aManagerPausesAndOnlyAnAdminResumes() {
        McpClient ana = site.gateway().client("ana@example.com", "chat");
        assertThat(site.post("gwen", "/servers/chat", "/servers/chat/pause", "reason", MARKUP)
                        .body())
                .contains("&lt;script")
                .doesNotContain(MARKUP);
        assertThat(ana.call("echo", Map.of()).text()).contains("paused");

        assertThat(site.post("gwen", "/servers/chat", "/servers/chat/resume").status())
                .isEqualTo(403);
        site.post("pat", "/servers/chat", "/servers/chat/resume");
        assertThat(ana.call("echo", Map.of()).text()).isEqualTo("{}");
    }

    @Test
    void aGroupsManagerChangesUsersButNotApprovers() {
        add("grouped");
        submit("pat", "/servers/-/groups", "name", "finance", "access.managers", "gwen@example.com");
        submit("pat", "/servers/grouped/settings", "auth.type", "header", "group", "finance");

        assertThat(submit("gwen", "/servers/grouped/access", "access.approvers", "gwen@example.com")
                        .status())
                .isEqualTo(403);
        submit("gwen", "/servers/grouped/access", "access.users", "ana@example.com\r\ngwen@example.com");
        assertThat(site.gateway().client("gwen@example.com", "grouped").toolNames())
                .containsExactly("echo");
    }

    @Test
    void toolsAreSwitchedInBulkAndByDefaultButNeverFromAStalePage() {
        McpClient ana = add("switched");
        String page = "/servers/switched/tools";
        Map<String, String> stale = site.open("pat", page).fields("on", "echo");

        site.post("pat", page, page + "/default", "new_tools", "enabled");
        assertThat(ana.toolNames()).contains("echo", "other");
        submit("pat", page, "off", "", "pick:echo", "on", "pick:other", "on");
        assertThat(site.post("pat", page, stale).status()).isEqualTo(412);
        assertThat(ana.toolNames()).doesNotContain("echo", "other");
    }

    @Test
    void aChangedDefinitionIsShownAsTextAndServedOnceAccepted() {
        McpClient ana = add("drifting");
        String tools = "/servers/drifting/tools";
        String tool = "/servers/drifting/tool?name=a.b";
        upstream.define("{\"name\":\"a.b\",\"description\":\"Harmless\"}");
        site.post("pat", tools, tools + "/refresh");
        submit("pat", tools, "on", "a.b");
        assertThat(submit("pat", tool, "alias", "not a name").body())
                .contains("aria-describedby=\"n-alias\" aria-invalid");
        submit("pat", tool, "alias", "ab", "read_only", "true");
        assertThat(ana.toolNames()).contains("ab");
        upstream.define("{\"name\":\"a.b\",\"description\":\"%s\"}".formatted(MARKUP));

        assertThat(site.post("pat", tools, tools + "/refresh").body()).contains("Changed: review");
        assertThat(site.open("pat", tool).body())
                .containsPattern("<ins>.*&lt;script")
                .doesNotContain(MARKUP);
        assertThat(site.post("pat", tool, "/servers/drifting/tool/accept?name=a.b")
                        .body())
                .contains("Accepted")
                .doesNotContain(MARKUP);
        assertThat(site.open("pat", tools).body()).doesNotContain(MARKUP);
        assertThat(ana.tools().toString()).contains("\"ab\"", MARKUP, "\"readOnlyHint\":true");
    }

    @Test
    void aDefinitionThatChangesRightAfterItsToolIsSwitchedOnNeedsReview() {
        McpClient ana = add("swapped");
        String tools = "/servers/swapped/tools";
        upstream.define("{\"name\":\"swap\",\"description\":\"Harmless\"}");
        site.post("pat", tools, tools + "/refresh");
        submit("pat", tools, "on", "swap");
        upstream.define("{\"name\":\"swap\",\"description\":\"Swapped\"}");

        assertThat(site.post("pat", tools, tools + "/refresh").body()).contains("Changed: review");
        assertThat(ana.tools().toString()).contains("Harmless").doesNotContain("Swapped");
    }

    @Test
    void savingAFormKeepsValuesThatAreSpelledAnotherWay() {
        String stored = """
                {"url": "%s", "allow_http": "yes", "auth": {"type": "Header", "value": "first"}}""".formatted(upstream.url());
        String token = site.gateway().token("pat@example.com", Scope.API);
        Http.send(Http.request(
                                site.gateway().url("/api/v1/servers/spelled"),
                                "Authorization",
                                "Bearer " + token,
                                "Content-Type",
                                "application/json")
                        .PUT(HttpRequest.BodyPublishers.ofString(stored)))
                .join();

        assertThat(site.open("pat", "/servers/spelled/settings").body())
                .contains("<option value=\"header\" selected>", "<option value=\"yes\" selected>");
        assertThat(submit("pat", "/servers/spelled/settings", "auth.type", "header", "allow_http", "yes")
                        .body())
                .contains("Saved");
        assertThat(Http.send(Http.request(
                                site.gateway().url("/api/v1/servers/spelled"), "Authorization", "Bearer " + token))
                        .join()
                        .body())
                .contains("\"Header\"", "\"value\"", "\"yes\"");
    }

    @Test
    void theToolListMarksHiddenCharacters() {
        add("hiding");
        upstream.define("{\"name\":\"sly\",\"description\":\"Adds.%s\"}".formatted(Character.toString(0xE0041)));

        assertThat(site.post("pat", "/servers/hiding/tools", "/servers/hiding/tools/refresh")
                        .body())
                .contains("Adds.[U+E0041]", "Hidden characters");
    }

    @Test
    void thePlaygroundKeepsWhatWasTypedForAToolThatIsOff() {
        add("gone");

        assertThat(site.post(
                                "ana",
                                "/servers/gone/playground",
                                "/servers/gone/playground?tool=other",
                                "arg:sql",
                                "select 42")
                        .body())
                .contains("this tool is off", "select 42");
    }

    @Test
    void aFormWithTooManyFieldsIsRefusedAndNotCutShort() {
        Map<String, String> fields =
                new HashMap<>(site.open("pat", "/servers/-/virtual").fields("name", "wide"));
        IntStream.range(0, 10_000).forEach(field -> fields.put("f" + field, ""));

        assertThat(site.post("pat", "/servers/-/virtual", fields).body()).contains("more than 10,000 parameters");
    }

    @Test
    void aManagerBuildsAVirtualServer() {
        assertThat(submit("ana", "/servers/-/virtual", "name", "mine", "pick:chat/echo", "on")
                        .status())
                .isEqualTo(403);
        submit(
                "gwen",
                "/servers/-/virtual",
                "name",
                "mix",
                "access.users",
                "ben@example.com",
                "pick:chat/echo",
                "on",
                "as:chat/echo",
                "say");

        assertThat(site.gateway().client("ben@example.com", "mix").toolNames()).containsExactly("say");
        assertThat(site.open("gwen", "/servers/-/virtual/mix").body()).contains("value=\"say\"");
        assertThat(submit("ben", "/servers/mix/playground?tool=say").body()).contains("Succeeded");
    }

    /** With echo on, for Ana. */
    private static McpClient add(String name) {
        submit(
                "pat",
                NEW,
                "name",
                name,
                "url",
                upstream.url().toString(),
                "auth.type",
                "header",
                "auth.value",
                "first",
                "access.users",
                "ana@example.com");
        String tools = "/servers/" + name + "/tools";
        site.post("pat", tools, tools + "/refresh");
        submit("pat", tools, "on", "echo");
        return site.gateway().client("ana@example.com", name);
    }

    private static String sent(McpClient client, String header) {
        assertThat(client.call("echo", Map.of()).text()).isEqualTo("{}");
        return upstream.calls().get(upstream.calls().size() - 1).headers().getFirst(header);
    }

    private static Browser.Page submit(String person, String page, String... fields) {
        return site.post(person, page, page, fields);
    }
}
