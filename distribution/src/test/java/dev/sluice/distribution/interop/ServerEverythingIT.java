package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.bridge.Showcase;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The protocol's own example server, to the official client, directly and through Sluice. */
class ServerEverythingIT {
    @Test
    void itHasTheSameToolsAndResultsThroughSluice(@TempDir Path directory) throws Exception {
        int port = Ports.free();
        URI direct = URI.create("http://127.0.0.1:%d/mcp".formatted(port));
        try (Workstation workstation = new Workstation(directory);
                TestGateway gateway = TestGateway.start(directory, """
                        servers:
                          everything: {url: '%s', access: {users: [ana@example.com]}, new_tools: enabled, expose: %s}
                        """.formatted(direct, Showcase.EVERYTHING))) {
            Program server = workstation
                    .set("PORT", port)
                    .start(
                            Workstation.onPath("node"),
                            "--import",
                            workstation.script("loopback.mjs"),
                            Workstation.fromNpm("mcp-server-everything"),
                            "streamableHttp");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> server.transcript().contains("listening on port"));

            JsonNode directly = survey(workstation, direct);
            JsonNode bridged = survey(
                    workstation.set("SLUICE_TOKEN", gateway.token("ana@example.com")), gateway.url("/mcp/everything"));

            assertThat(directly.get("tools").size()).isGreaterThan(12);
            assertThat(directly.get("trigger-sampling-request").toString()).contains("A sample");
            assertThat(directly.get("trigger-elicitation-request").toString()).contains("Ana");
            directly.forEachEntry(
                    (what, expected) -> assertThat(bridged.get(what)).as(what).isEqualTo(expected));
        }
    }

    private static JsonNode survey(Workstation workstation, URI url) throws Exception {
        return Json.MAPPER.readTree(workstation.run(Workstation.onPath("node"), workstation.script("survey.mjs"), url));
    }
}
