package dev.sluice.distribution.guardrails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a guardrail masks reaches neither the model nor the records, by any way back. */
class GuardrailsTest {
    private static final String CARD = "4111 1111 1111 1111";
    private static final String EMAIL = "marked.person@example.org";
    private static SnowflakeSandbox snowflake;
    private static FakeUpstream upstream;
    private static FakeUpstream unlisting;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        upstream = new FakeUpstream("result", "error", "status", "progress", "strict", "send", "long");
        unlisting = new FakeUpstream();
        gateway = TestGateway.start(
                directory, """
                servers:
                  chat: {url: '%s', new_tools: enabled, access: {users: [ana@example.com]}}
                  warehouse: {%s, access: {users: [ana@example.com]}, tools: {run_sql: {}}}
                  unlisting: {url: '%s', new_tools: enabled, access: {users: [ana@example.com]}}
                  analyst: {%2$s, access: {users: [ana@example.com]}, tools: {revenue: {run_sql_with: run_sql}, run_sql: {enabled: false}}}
                virtual_servers:
                  mixed: {access: {users: [ana@example.com]}, tools: [chat/result as renamed, chat/strict as lax]}
                guardrails:
                  pii: {check: results, detect: [email, card], then: mask}
                  regions: {servers: [analyst], tools: [revenue], check: results, patterns: {region: EMEA}}
                  strict: {servers: [chat], tools: [strict], check: results, detect: [card], then: block}
                  outgoing: {tools: [send, run_sql], check: arguments, detect: [email], patterns: {staff: 'E-[0-9]{4}'}, then: mask}
                """.formatted(upstream.url(), TestGateway.entryFor(snowflake), unlisting.url()));
        ana = gateway.client("ana@example.com", "chat");
        String both = CARD + " and " + EMAIL;
        upstream.on("result", request -> request.result("""
                {"content":[{"type":"text","text":"%s"}],"structuredContent":{"card":4111111111111111,"to":["%s"]}}""".formatted(both, EMAIL)));
        upstream.on(
                "error",
                request -> request.reply(
                        200, "application/json", """
                {"jsonrpc":"2.0","id":%s,"error":{"code":-32602,"message":"%s","data":{"seen":"%s"}}}""".formatted(request.message().get("id"), both, EMAIL)));
        upstream.on(
                "status", request -> request.reply(400, "application/json", "{\"message\":\"%s\"}".formatted(both)));
        upstream.on("progress", request -> {
            request.stream("""
                    data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":1,"message":"%s"}}

                    """.formatted(request.message().at("/params/_meta/progressToken"), both));
            request.stream("data: " + request.envelope("{\"content\":[]}") + "\n\n");
        });
        upstream.on("strict", request -> request.text(both));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
        unlisting.close();
        snowflake.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"result", "error", "status", "progress"})
    void markedValuesNeverComeOut(String tool) {
        for (McpClient client : List.of(ana, ana.modern())) {
            Answer answer = client.request(
                    "tools/call",
                    Map.of("name", tool, "arguments", Map.of("about", EMAIL), "_meta", Map.of("progressToken", "p")));

            assertThat(answer.messages().toString())
                    .contains("[card]", "[email]")
                    .doesNotContain("4111 1111", "41111111", EMAIL);
        }
        assertThat(gateway.calls().toString()).doesNotContain(CARD, EMAIL);
    }

    @Test
    void aBlockedResultIsWithheldAndSaysThatTheCallRan() {
        Answer answer = ana.call("strict", Map.of());

        assertThat(answer.reason()).isEqualTo("guardrail");
        assertThat(answer.text()).contains("ran, but its result was withheld").doesNotContain("4111");
        assertThat(Http.get(gateway.opsUrl("/metrics")).body())
                .containsPattern("sluice_guardrail_findings_total\\{.*guardrail=\"strict\",kind=\"card\"");
    }

    @Test
    void aVirtualServerIsUnderItsSourcesGuardrails() {
        McpClient mixed = gateway.client("ana@example.com", "mixed");

        assertThat(mixed.call("renamed", Map.of()).text()).isEqualTo("[card] and [email]");
        assertThat(mixed.call("lax", Map.of()).reason()).isEqualTo("guardrail");
    }

    @Test
    void aGuardrailOnAToolCoversTheRowsOfItsGeneratedSql() {
        Answer answer = gateway.connected("ana", "analyst", snowflake)
                .call("revenue", Map.of("message", "What was revenue by region?"));

        assertThat(answer.text()).contains("result_set", "[region]").doesNotContain("EMEA");
    }

    @Test
    void whatAFailedListingQuotesIsMasked() {
        unlisting.on(
                "tools/list",
                request -> request.reply(400, "application/json", "{\"message\":\"Bad row: %s\"}".formatted(CARD)));
        McpClient client = gateway.client("ana@example.com", "unlisting");

        assertThat(List.of(client.call("any", Map.of()), client.request("tools/list", Map.of())))
                .allSatisfy(answer -> assertThat(answer.body()).contains("Bad row: [card]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {CARD, EMAIL})
    void aLongErrorIsNotCutInsideAValue(String value) {
        String message = "x ".repeat(491) + value + " and more";
        upstream.on(
                "long", request -> request.reply(400, "application/json", "{\"message\":\"%s\"}".formatted(message)));

        assertThat(ana.call("long", Map.of()).text()).contains("x x").doesNotContain("4111", "marked");
    }

    @Test
    void argumentsAreMaskedBeforeTheyAreSent() {
        ana.call("send", Map.of("text", "Ask E-1234 at " + EMAIL));

        assertThat(upstream.calls())
                .filteredOn(call -> call.tool().equals("send"))
                .singleElement()
                .satisfies(call ->
                        assertThat(call.arguments().get("text").stringValue()).isEqualTo("Ask [staff] at [email]"));
    }

    @Test
    void rowsAreMaskedButAStatementIsNeverAltered() {
        McpClient analyst = gateway.connected("ana", "warehouse", snowflake);

        assertThat(analyst.sql("select email from prod.pii.contacts limit 3").rows())
                .hasSize(3)
                .containsOnly(List.of("[email]"));
        assertThat(analyst.sql("select 1 from prod.pii.contacts where email = '" + EMAIL + "'")
                        .reason())
                .isEqualTo("guardrail");
        assertThat(snowflake.requests().toString()).doesNotContain(EMAIL);
    }
}
