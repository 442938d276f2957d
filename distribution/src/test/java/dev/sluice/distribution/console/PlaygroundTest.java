package dev.sluice.distribution.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaygroundTest {
    private static final String MARKUP = "<script>alert(1)</script>";

    private static FakeUpstream upstream;
    private static Site site;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("rows", "hidden", "risky");
        upstream.define("""
                {"name":"echo","description":"%s","inputSchema":{"type":"object","required":["text"],"properties":{
                  "text":{"type":"string","description":"%<s"},"count":{"type":["integer","null"]},"ratio":{"type":"number"},
                  "loud":{"type":"boolean"},"mood":{"enum":["calm",3]},"tags":{"type":"array"}}}}""".formatted(MARKUP));
        upstream.on("rows", request -> request.text("""
                {"result_set":{"resultSetMetaData":{"rowType":[{"name":"NOTE","type":"text"}]},"data":[["%s"],[null]]}}""".formatted(MARKUP)));
        site = new Site(directory, """
                servers:
                  chat:
                    url: '%s'
                    approval_wait: 10ms
                    access: {users: [ana@example.com, gwen@example.com], managers: [gwen@example.com], approvers: [ben@example.com]}
                    tools: {echo: {}, rows: {}, risky: {}}
                rules:
                  no-shouting: {when: has(args.loud) && args.loud, then: deny}
                approvals:
                  risky: {tools: [risky]}
                """.formatted(upstream.url()));
    }

    @AfterAll
    static void stop() {
        site.close();
        upstream.close();
    }

    @Test
    void sendsWhatWasTypedAsTheSchemaSaysAndLogsIt() {
        Browser.Page page = run(
                "ana",
                "echo",
                "arg:text",
                " " + MARKUP,
                "arg:count",
                "12345678901234567890",
                "arg:ratio",
                "1.50",
                "arg:loud",
                "false",
                "arg:mood",
                "\"calm\"",
                "arg:tags",
                "");

        assertThat(page.body()).contains("Succeeded", "value=\"1.50\"").doesNotContain(MARKUP);
        assertThat(upstream.calls().get(upstream.calls().size() - 1).body()).contains("""
                {"text":" %s","count":12345678901234567890,"ratio":1.50,"loud":false,"mood":"calm"}""".formatted(MARKUP));
        assertThat(site.gateway().calls())
                .extracting(call -> call.path("client").asString())
                .containsOnly("playground");
    }

    @ParameterizedTest
    @CsvSource({
        "text, '', Is required",
        "count, 1.5, Must be a whole number",
        "ratio, much, Must be a number",
        "tags, {}, Must be a JSON array"
    })
    void aBadArgumentIsMarkedAndNothingIsSent(String name, String typed, String complaint) {
        int before = upstream.calls().size();
        assertThat(run("ana", "echo", "arg:text", "hello", "arg:" + name, typed).body())
                .contains(complaint);
        assertThat(upstream.calls()).hasSize(before);
    }

    @Test
    void aResultSetIsATableOfText() {
        assertThat(run("ana", "rows").body())
                .contains("<td>&lt;script", "<td class=\"null\">NULL", "2 rows")
                .doesNotContain(MARKUP);
    }

    @Test
    void policiesRefuseAndHoldAsForAnyClient() {
        int before = upstream.calls().size();
        assertThat(run("ana", "echo&as=json", "arguments", "{\"loud\": true}").body())
                .contains("The call did not run", "no-shouting");
        assertThat(run("ana", "risky").body()).contains("Held for approval", "href=\"/approvals/");
        assertThat(upstream.calls()).hasSize(before);
    }

    @Test
    void aToolThatIsOffCannotBeRunAndNoOtherRoleRunsAny() {
        int before = upstream.calls().size();
        assertThat(site.open("gwen", "/servers/chat/playground").body()).contains("aria-disabled=\"true\">hidden");
        assertThat(site.open("ana", "/servers/chat/playground").body()).doesNotContain(">hidden");
        assertThat(List.of(run("gwen", "hidden"), run("pat", "rows"), run("ben", "rows")))
                .extracting(Browser.Page::status)
                .containsOnly(409);
        assertThat(upstream.calls()).hasSize(before);
    }

    private static Browser.Page run(String person, String tool, String... fields) {
        String page = "/servers/chat/playground?tool=" + tool;
        return site.post(person, page, page, fields);
    }
}
