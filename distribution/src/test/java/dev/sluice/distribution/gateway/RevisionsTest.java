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

/** Four revisions of the protocol on one URL. */
class RevisionsTest {
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo");
        upstream.define("""
                {"name":"routed","annotations":{"readOnlyHint":true},
                 "inputSchema":{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}}""");
        gateway = TestGateway.start(directory, "servers: {fake: {%s}, other: {%1$s}}".formatted(entry(upstream)));
        ana = gateway.client(ANA, "fake");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @ParameterizedTest
    @CsvSource({
        "2025-03-26,2025-03-26",
        "2025-06-18,2025-06-18",
        "2025-11-25,2025-11-25",
        "2024-11-05,2025-11-25",
        "2026-07-28,2025-11-25"
    })
    void aLegacyClientShakesHandsListsAndCalls(String asked, String agreed) {
        McpClient session = ana.initialized(asked);
        Answer heard = McpClient.send(session.build(null, "notifications/initialized", Map.of()))
                .join();

        assertThat(session.headers()).endsWith(agreed);
        assertThat(heard.status()).isEqualTo(202);
        assertThat(heard.body()).isEmpty();
        assertThat(session.request("ping", Map.of()).result()).hasToString("{}");
        assertThat(session.toolNames()).containsExactly("echo", "routed");
        assertThat(session.call("echo", Map.of("a", 1)).text()).isEqualTo("{\"a\":1}");
    }

    @Test
    void aModernClientDiscoversListsAndCallsWithNoSession() {
        Answer discovery = ana.modern().request("server/discover", Map.of());
        Answer list = ana.modern().request("tools/list", Map.of());

        assertThat(discovery.result().get("supportedVersions"))
                .hasToString("[\"2026-07-28\",\"2025-11-25\",\"2025-06-18\",\"2025-03-26\"]");
        assertThat(List.of(discovery, list))
                .allSatisfy(answer -> assertThat(answer.body()).contains("\"ttlMs\":0", "\"cacheScope\":\"private\""));
        for (Answer answer : List.of(discovery, list, ana.modern().call("echo", Map.of()))) {
            assertThat(answer.result().get("resultType").stringValue()).isEqualTo("complete");
            assertThat(answer.result().get("_meta").has("io.modelcontextprotocol/serverInfo"))
                    .isTrue();
            assertThat(answer.header("Mcp-Session-Id")).isEmpty();
        }
    }

    @Test
    void anUnknownMethodIsRefusedAndNotRelayed() {
        Answer legacy = ana.request("made/up", Map.of());
        Answer modern = ana.modern().request("made/up", Map.of());

        assertThat(List.of(legacy.status(), legacy.errorCode(), modern.status(), modern.errorCode()))
                .containsExactly(200, -32601, 404, -32601);
        assertThat(upstream.received("made/up")).isEmpty();
    }

    @Test
    void anUnsupportedVersionIsToldTheSupportedOnes() {
        Answer answer = refused(ana.with("MCP-Protocol-Version", "1999-01-01"), "echo", 400);

        assertThat(answer.errorCode()).isEqualTo(-32022);
        assertThat(answer.error().at("/data/supported").size()).isEqualTo(4);
    }

    @Test
    void aSessionIsGoodForItsOwnUserAndServerAlone() {
        String session = ana.initialized("2025-06-18").headers().get(1);
        assertThat(ana.with("Mcp-Session-Id", session).call("echo", Map.of()).succeeded())
                .isTrue();

        refused(gateway.client(BEN, "fake").with("Mcp-Session-Id", session), "echo", 404);
        refused(gateway.client(ANA, "other").with("Mcp-Session-Id", session), "echo", 404);
        refused(ana.with("Mcp-Session-Id", session.substring(1)), "echo", 404);
        refused(ana.with("Mcp-Session-Id", "%%garbage"), "echo", 404);
        refused(new McpClient(ana.url(), session).with("Mcp-Session-Id", session), "echo", 401);
    }

    @Test
    void onlyTheOldestRevisionHasBatches() {
        String notification = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";
        String batch = "[%s, %s, 5]".formatted(toolCall("1", "echo", "{}"), notification);
        int before = upstream.calls().size();

        assertThat(ana.initialized("2025-06-18").post(batch).status()).isEqualTo(400);
        assertThat(ana.with("MCP-Protocol-Version", "2026-07-28").post(batch).status())
                .isEqualTo(400);
        assertThat(ana.post("[" + notification + "]").status()).isEqualTo(202);
        assertThat(upstream.calls()).hasSize(before);
        assertThat(ana.initialized("2025-03-26")
                        .post(batch)
                        .messages()
                        .get(0)
                        .valueStream()
                        .map(reply -> reply.get("id") + ":" + reply.has("result")))
                .containsExactlyInAnyOrder("1:true", "null:false");
    }

    @ParameterizedTest
    @CsvSource({
        "Mcp-Name,echo",
        "Mcp-Name,=?base64?!?=",
        "Mcp-Method,tools/list",
        "MCP-Protocol-Version,2025-11-25",
        "Mcp-Param-Region,apac",
        "Mcp-Param-Region,EMEA"
    })
    void aHeaderThatDisagreesWithTheBodyIsRefused(String header, String value) {
        Answer answer = refused(ana.modern().with("Mcp-Param-Region", "emea").with(header, value), "routed", 400);

        assertThat(answer.errorCode()).isEqualTo(-32020);
        assertThat(answer.body()).contains(header);
    }

    @Test
    void aMirroredArgumentMustBeThereAndMayBeWrapped() {
        assertThat(refused(ana.modern(), "routed", 400).body()).contains("Mcp-Param-Region header is missing");

        assertThat(ana.modern().call("routed", Map.of()).succeeded()).isTrue();
        assertThat(ana.call("routed", Map.of("region", "emea")).succeeded()).isTrue();
        assertThat(ana.modern()
                        .with("Mcp-Param-Region", "=?base64?WsO8cmljaA==?=")
                        .call("routed", Map.of("region", "Zürich"))
                        .succeeded())
                .isTrue();
    }

    private static Answer refused(McpClient client, String tool, int status) {
        int before = upstream.calls().size();
        Answer answer = client.call(tool, Map.of("region", "emea"));
        assertThat(answer.status()).as(answer.body()).isEqualTo(status);
        assertThat(upstream.calls()).hasSize(before);
        return answer;
    }
}
