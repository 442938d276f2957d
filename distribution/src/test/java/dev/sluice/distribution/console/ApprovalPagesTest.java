package dev.sluice.distribution.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalPagesTest {
    private static final String MARKUP = "<script>alert(1)</script>";
    private static final Pattern BUTTON = Pattern.compile("name=\"decision\" value=\"(\\w+)\"");

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient agent;
    private static Visitor ana;
    private static Visitor gwen;
    private static Visitor pat;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("echo");
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                servers:
                  chat:
                    url: '%s'
                    access: {users: [ana@example.com, gwen@example.com], approvers: [gwen@example.com, hal@example.com]}
                    tools: {echo: {}}
                    approval_wait: 0s
                approvals:
                  everything: {tools: all, valid_for: once}
                """.formatted(upstream.url()));
        agent = gateway.client("ana@example.com", "chat");
        ana = Visitor.signIn(gateway, "ana");
        gwen = Visitor.signIn(gateway, "gwen");
        pat = Visitor.signIn(gateway, "pat");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void approvingLetsTheCallRunAndMovesItToTheHistory() {
        String page = hold(agent, Map.of("text", "run"));
        assertThat(gwen.open("/approvals").body()).contains(page, "every 5s");
        assertThat(gwen.open(page).body()).contains("One call with exactly these arguments", "ana@example.com");

        assertThat(gwen.post(page, "decision", "approve").body()).contains("Approved.");

        assertThat(Stream.of(ana, gwen, pat).map(reader -> offers(reader, page)))
                .containsExactly("withdraw", "revoke", "revoke");
        assertThat(agent.call("echo", Map.of("text", "run")).succeeded()).isTrue();
        assertThat(gwen.open("/approvals").body()).doesNotContain(page);
        assertThat(gwen.open("/approvals?status=all").body()).contains(page, "Used");
    }

    @Test
    void eachReaderIsOfferedOnlyWhatTheyMayDo() {
        String page = hold(agent, Map.of("text", "roles"));
        String own = hold(gateway.client("gwen@example.com", "chat"), Map.of());

        assertThat(Stream.of(ana, gwen, pat).map(reader -> offers(reader, page)))
                .containsExactly("withdraw", "approve deny", "");
        assertThat(offers(gwen, own)).isEqualTo("withdraw");
        assertThat(pat.open(page).body()).contains("Summary of the arguments").doesNotContain("data-line");
        assertThat(ana.open(own).status()).isEqualTo(404);
        assertThat(ana.post(page, "decision", "approve").status()).isEqualTo(403);
        assertThat(pat.post(page, "decision", "approve").status()).isEqualTo(403);
        assertThat(ana.post(page, "decision", "withdraw").body()).contains("Withdrawn");
    }

    @Test
    void nothingInTheArgumentsCanHideOrBecomeMarkup() {
        String text =
                "a\u202Eb" + " ".repeat(300) + "c" + "\t".repeat(9) + "\n \n\t\n\r\n\nd" + "x".repeat(100_000) + "end";
        String page = hold(agent, Map.of("text", text, MARKUP, List.of(MARKUP + "\u200B")));

        assertThat(gwen.open(page).body())
                .contains("a<mark>[U+202E]</mark>b<mark>[300 blanks]</mark>c<mark>[9 blanks]</mark>")
                .contains("<mark>[4 blank lines]</mark>", "data-line=\"6\">d" + "x".repeat(100_000) + "end")
                .contains("&lt;script&gt;", "<mark>[U+200B]</mark>")
                .doesNotContain(MARKUP, "\u202E", "\u200B");
        assertThat(gwen.open("/approvals").body()).doesNotContain(MARKUP, "\u202E");
    }

    @Test
    void aDenialReachesTheAgentAndARefusedReasonIsKept() {
        String page = hold(agent, Map.of("text", "deny"));
        String tooLong = "no".repeat(501);

        assertThat(gwen.post(page, "decision", "deny", "reason", tooLong).body())
                .contains("at most 1000", tooLong);
        assertThat(gwen.post(page, "decision", "deny", "reason", MARKUP).body())
                .contains("Denied.")
                .doesNotContain(MARKUP);
        assertThat(agent.call("echo", Map.of("text", "deny")).text()).contains(MARKUP);
        assertThat(gwen.post(page, "decision", "approve").body()).contains("denied already");
    }

    @Test
    void onlyOurOwnFormDecides() {
        String page = hold(agent, Map.of("text", "forms"));
        Map<String, String> form = gwen.open(page).fields("decision", "approve");

        gwen.open(page + "?decision=approve&csrf=" + form.get("csrf"));
        for (Map<String, String> foreign :
                List.of(Map.of("decision", "approve"), ana.open(page).fields("decision", "approve"))) {
            assertThat(gwen.browser().submit(gateway.url(page), foreign).status())
                    .isEqualTo(403);
        }
        for (Scope scope : Scope.values()) {
            String bearer = "Bearer " + gateway.token("gwen@example.com", scope);
            assertThat(Http.send(Http.form(gateway.url(page), form).header("Authorization", bearer))
                            .join()
                            .statusCode())
                    .isEqualTo(401);
            assertThat(Http.send(Http.request(gateway.url(page), "Authorization", bearer))
                            .join()
                            .headers()
                            .firstValue("Location"))
                    .hasValueSatisfying(location -> assertThat(location).contains("/signin"));
        }
        assertThat(offers(gwen, page)).isEqualTo("approve deny");
    }

    private static String hold(McpClient client, Map<String, ?> arguments) {
        return "/approvals/"
                + client.call("echo", arguments)
                        .result()
                        .at("/_meta/approval_id")
                        .asString();
    }

    private static String offers(Visitor reader, String page) {
        return BUTTON.matcher(reader.open(page).body())
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.joining(" "));
    }
}
