package dev.sluice.distribution.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RulesAndLimitsTest {
    private static final String POLICIES = """
            admins: [pat@example.com]
            teams: {analysts: {members: [ana@example.com, ben@example.com]}}
            servers:
              chat: {url: '%s', new_tools: enabled, access: {users: [team:analysts, pat@example.com]}}
            rules:
              no-broadcast: {tools: [post], when: "args.channel == '#all'", then: deny, message: Post to your team's channel.}
              large: {tools: [pay], when: "args.amount > 100 && !('finance' in teams)", then: approve}
              trial: {tools: [watched], when: "caller.endsWith('@example.com')", then: deny, mode: report}
              stars: {when: "sql.select_star || tool == 'never'", then: deny}
            limits:
              each: {tools: [counted], per: user, calls: 3, every: 1h}
              together: {tools: [counted], per: team, calls: 5, every: 1h}
              two: {tools: [slow], concurrent: 2}
              dry: {tools: [watched], calls: 1, every: 1h, mode: report}
            """;

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("post", "pay", "watched", "counted", "slow", "never", "stuck");
        gateway = TestGateway.start(directory, POLICIES.formatted(upstream.url()));
        ana = gateway.client("ana@example.com", "chat");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void aRuleOnArgumentsRefusesSomeCallsAndLeavesTheToolListed() {
        Answer refused = ana.call("post", Map.of("channel", "#all"));
        Answer unreadable = ana.call("post", Map.of("Channel", "#all"));

        assertThat(refused.reason()).isEqualTo("policy");
        assertThat(refused.text()).contains("no-broadcast", "Post to your team's channel.");
        assertThat(unreadable.reason()).isEqualTo("policy");
        assertThat(ana.call("post", Map.of("channel", "#data")).succeeded()).isTrue();
        assertThat(ana.toolNames()).contains("post");
        assertThat(sent("post")).isEqualTo(1);
    }

    @Test
    void numbersCompareWhateverTheirForm() {
        assertThat(ana.call("pay", Map.of("amount", 99.5)).succeeded()).isTrue();
        assertThat(ana.call("pay", Map.of("amount", 100.5)).text()).contains("Rule 'large' asks for approval");
        assertThat(ana.call("pay", Map.of("amount", new BigDecimal("1".repeat(38))))
                        .succeeded())
                .isFalse();
        assertThat(sent("pay")).isEqualTo(1);
    }

    @Test
    void aRuleAboutSqlStillHoldsWhereItsOtherHalfDecides() {
        assertThat(ana.call("never", Map.of()).reason()).isEqualTo("policy");
    }

    @Test
    void reportModeOnlyNotes() {
        assertThat(ana.call("watched", Map.of()).succeeded()).isTrue();
        assertThat(ana.call("watched", Map.of()).succeeded()).isTrue();

        assertThat(gateway.calls())
                .filteredOn(call -> call.get("tool").stringValue().equals("watched"))
                .last()
                .extracting(call -> call.get("notes").toString())
                .asString()
                .contains("Rule 'trial' would have refused", "Limit 'dry' would have refused");
    }

    @Test
    void everyMatchingLimitMustPassAndARefusalUsesUpNone() {
        McpClient ben = gateway.client("ben@example.com", "chat");

        List<CompletableFuture<Answer>> burst = Stream.generate(() -> ana.callAsync("counted", Map.of()))
                .limit(10)
                .toList();

        assertThat(burst.stream().map(CompletableFuture::join).filter(Answer::succeeded))
                .hasSize(3);
        assertThat(ana.call("counted", Map.of()).text())
                .containsPattern("Limit 'each' allows 3 calls every 1h .* Try again in \\d+ seconds");
        assertThat(Stream.generate(() -> ben.call("counted", Map.of()).reason()).limit(3))
                .containsExactly("", "", "rate_limit");
        assertThat(sent("counted")).isEqualTo(5);
    }

    @Test
    void aPermitComesBackWhenItsCallEnds() {
        CountDownLatch release = new CountDownLatch(1);
        upstream.on("slow", request -> {
            release.await();
            request.text("done");
        });
        List<CompletableFuture<Answer>> running =
                List.of(ana.callAsync("slow", Map.of()), ana.callAsync("slow", Map.of()));
        await().until(() -> sent("slow") == 2);

        assertThat(ana.call("slow", Map.of()).reason()).isEqualTo("rate_limit");
        release.countDown();

        assertThat(running.stream().map(CompletableFuture::join)).allMatch(Answer::succeeded);
        assertThat(ana.call("slow", Map.of()).succeeded()).isTrue();
    }

    @Test
    void aPauseRefusesCallsAndStopsThoseThatAreRunning() {
        McpClient pat = gateway.client("pat@example.com", "chat");
        upstream.on("stuck", request -> new CountDownLatch(1).await());
        CompletableFuture<Answer> running = pat.callAsync("stuck", Map.of());
        await().until(() -> sent("stuck") == 1);

        assertThat(gateway.cli("pause", "--user", "Pat@example.com").out()).contains("Paused user pat@example.com");

        assertThat(pat.call("stuck", Map.of()).text()).contains("did not run", "paused");
        assertThat(running.join().text()).contains("may have run", "paused");
        await().until(() -> upstream.received("notifications/cancelled").size() == 1);
        assertThat(sent("stuck")).isEqualTo(1);
        assertThat(ApiClient.of(gateway, "pat@example.com")
                        .send("DELETE", "/pauses?user=pat@example.com", null, null)
                        .status())
                .isEqualTo(204);
        assertThat(pat.call("pay", Map.of("amount", 500)).text()).doesNotContain("paused");
    }

    @Test
    void aMisspeltPauseIsAnErrorRatherThanAPauseOfNothing() {
        assertThat(gateway.cli("pause", "--server", "chta").err()).contains("did you mean 'chat'");
    }

    @Test
    void explainShowsEachStageAndRunsNothing() {
        int before = upstream.calls().size();

        String refused = gateway.cli(
                        "explain",
                        "--user",
                        "ana@example.com",
                        "--server",
                        "chat",
                        "--tool",
                        "post",
                        "--args",
                        "{\"channel\":\"#all\"}")
                .out();
        JsonNode held = ApiClient.of(gateway, "pat@example.com")
                .post(
                        "/servers/chat/explain",
                        "{\"user\":\"ben@example.com\",\"tool\":\"pay\",\"arguments\":{\"amount\":777}}")
                .json();

        assertThat(refused)
                .containsPattern("access +proceed")
                .containsPattern("rules +refuse +Rule 'no-broadcast'")
                .contains("would be refused");
        assertThat(held.get("verdict").stringValue()).isEqualTo("hold");
        assertThat(gateway.cli("approvals", "list").out()).doesNotContain("amount: 777");
        assertThat(upstream.calls()).hasSize(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rules: {r: {when: "tool == 1", then: deny}}             | rules.r.when: found no matching overload
            rules: {r: {when: "user == 'x'", then: deny}}           | a rule has args, caller
            rules: {r: {when: "tool", then: deny}}                  | must be true or false
            approvals: {a: {servers: [chta], tools: all}}           | did you mean 'chat'
            approvals: {a: {tools: [psot]}}                         | did you mean 'post'
            approvals: {a: {tools: all, notify: [nobody]}}          | unknown channel 'nobody'
            limits: {l: {calls: 5}}                                 | limits.l.every: is required
            limits: {l: {calls: 5, every: 1m, concurrent: 2}}       | make it two limits
            """)
    void aPolicyThatCannotBeEnforcedIsRefusedOnLoad(String policy, String complaint, @TempDir Path directory)
            throws IOException {
        Path file = Files.writeString(
                directory.resolve("sluice.yaml"),
                "servers: {chat: {url: 'https://example.com/mcp', tools: {post: {}}}}\n" + policy);

        assertThat(TestGateway.cli(Map.of(), "check", "--config", file.toString())
                        .err())
                .contains("sluice.yaml:2", complaint);
    }

    private static long sent(String tool) {
        return upstream.calls().stream()
                .filter(call -> call.tool().equals(tool))
                .count();
    }
}
