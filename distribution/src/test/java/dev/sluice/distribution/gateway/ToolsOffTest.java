package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A tool that is off is not listed, cannot be called, and looks like one that does not exist. */
class ToolsOffTest {
    private static FakeUpstream upstream;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("shown", "off", "unnamed", "bens", "renamed");
        String tools = "tools: {shown: {}, 'off': {enabled: false}, bens: {users: [%s]}, renamed: {alias: short}}"
                .formatted(BEN);
        gateway = TestGateway.start(directory, """
                servers:
                  closed: {url: '%s', access: {users: [%s, %s]}, %s}
                  open: {%s, %4$s}
                  nobodys: {url: '%1$s', new_tools: enabled}
                """.formatted(upstream.url(), ANA, BEN, tools, entry(upstream)));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void onlyWhatIsOnForTheCallerIsListed() {
        assertThat(gateway.client(ANA, "closed").toolNames()).containsExactly("shown", "short");
        assertThat(gateway.client(BEN, "closed").modern().toolNames()).containsExactly("shown", "bens", "short");
        assertThat(gateway.client(ANA, "open").toolNames()).containsExactly("shown", "unnamed", "short");
    }

    @ParameterizedTest
    @CsvSource({
        "closed,off",
        "closed,unnamed",
        "closed,bens",
        "closed,renamed",
        "closed,SHOWN",
        "open,off",
        "open,OFF",
        "open,bens",
        "open,renamed"
    })
    void aToolThatIsOffAnswersLikeOneThatDoesNotExist(String server, String tool) {
        int before = upstream.calls().size();
        McpClient ana = gateway.client(ANA, server);
        for (McpClient client : List.of(ana, ana.modern(), ana.initialized("2025-11-25"))) {
            Answer off = client.call(tool, Map.of());
            Answer absent = client.call("absent", Map.of());

            assertThat(off.errorCode()).isEqualTo(-32602);
            assertThat(off.status()).isEqualTo(absent.status());
            assertThat(off.error().toString().replace(tool, "absent"))
                    .isEqualTo(absent.error().toString());
        }
        assertThat(upstream.calls()).hasSize(before);
    }

    @Test
    void eachElementOfABatchMeetsTheSamePolicy() {
        int before = upstream.calls().size();

        JsonNode replies = gateway.client(ANA, "closed")
                .post("[%s,%s,%s]"
                        .formatted(
                                toolCall("1", "off", "{}"),
                                toolCall("2", "shown", "{}"),
                                toolCall("3", "\\u006fff", "{}")))
                .messages()
                .get(0);

        assertThat(replies.valueStream()
                        .map(reply ->
                                reply.get("id") + ":" + reply.at("/error/code").asString("ok")))
                .containsExactlyInAnyOrder("1:-32602", "2:ok", "3:-32602");
        assertThat(upstream.calls().stream().skip(before).map(FakeUpstream.Received::tool))
                .containsExactly("shown");
    }

    @Test
    void anAliasReachesTheUpstreamUnderItsOwnName() {
        assertThat(gateway.client(ANA, "closed").call("short", Map.of()).succeeded())
                .isTrue();

        assertThat(upstream.calls().get(upstream.calls().size() - 1).tool()).isEqualTo("renamed");
    }

    @Test
    void nobodyMayUseAServerByDefault() {
        int before = upstream.calls().size();
        McpClient ana = gateway.client(ANA, "nobodys");

        assertThat(ana.call("shown", Map.of()).status()).isEqualTo(403);
        assertThat(ana.request("tools/list", Map.of()).status()).isEqualTo(403);
        assertThat(upstream.calls()).hasSize(before);
    }
}
