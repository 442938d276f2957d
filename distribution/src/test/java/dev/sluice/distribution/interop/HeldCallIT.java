package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A client throws on a result that lacks the content its tool's schema promises, unless the result is an error. */
class HeldCallIT {
    private static FakeUpstream upstream;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream();
        upstream.define("""
                {"name":"run_sql","inputSchema":{"type":"object"},"outputSchema":{"type":"object","required":["rows"]}}""");
        upstream.on("run_sql", call -> call.result("{\"content\":[],\"structuredContent\":{\"rows\":3}}"));
        gateway = TestGateway.start(directory, """
                servers:
                  db:
                    url: %s
                    access: {users: [ana@example.com], approvers: [gwen@example.com]}
                    tools: {run_sql: {}}
                approvals:
                  all: {tools: [run_sql]}
                """.formatted(upstream.url()));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2-legacy", "v2-modern"})
    void eachTypeScriptClientDeliversTheLinkAndThenTheResult(String client, @TempDir Path home) throws Exception {
        try (Workstation workstation = new Workstation(home).set("SLUICE_TOKEN", gateway.token("ana@example.com"))) {
            JsonNode held = call(workstation, client);
            String request = "/approvals/" + held.at("/_meta/approval_id").stringValue();
            assertThat(held.at("/_meta/approval_status").stringValue()).isEqualTo("pending");
            assertThat(held.at("/content/0/text").stringValue())
                    .contains(gateway.url(request).toString());

            ApiClient.of(gateway, "gwen@example.com")
                    .post(request + "/approve", "")
                    .expect(200);
            assertThat(call(workstation, client).at("/structuredContent/rows").intValue())
                    .isEqualTo(3);
        }
    }

    private static JsonNode call(Workstation workstation, String client) throws Exception {
        JsonNode seen = Json.MAPPER.readTree(workstation.run(
                Workstation.onPath("node"),
                workstation.script("query.mjs"),
                client,
                gateway.url("/mcp/db"),
                "select '%s'".formatted(client)));
        assertThat(seen.at("/tools/0/outputSchema").isObject()).isTrue();
        assertThat(seen.get("errors").values()).isEmpty();
        return seen.get("result");
    }
}
