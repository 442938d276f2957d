package dev.sluice.distribution.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.admin.service.AdminException;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.store.config.ConfigurationRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ReloadTest {
    private static final ConditionFactory SOON = await().atMost(Duration.ofSeconds(30));

    @TempDir
    Path directory;

    private final FakeUpstream upstream = new FakeUpstream("echo", "erase");
    private TestGateway gateway;
    private ApiClient admin;

    @BeforeEach
    void start() throws IOException {
        Files.writeString(directory.resolve("header"), "one\n");
        gateway = TestGateway.start(directory, file("echo"));
        admin = ApiClient.of(gateway, "pat@example.com");
    }

    @AfterEach
    void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void goodEditsAreLoadedAndBadOnesLeaveTheLastGoodRunning() throws IOException {
        McpClient client = gateway.client("pat@example.com", "chat");
        gateway.write(file("erase") + "call_log: {retention: 1d}\n");
        SOON.until(() -> admin.get("/configuration").text("/restart_needed/0").equals("call_log"));
        assertThat(client.toolNames()).containsExactly("erase");
        assertThat(admin.get("/activity?action=file.load")
                        .json()
                        .at("/items/0/before/servers/chat/tools")
                        .propertyNames())
                .containsExactly("echo");

        Files.writeString(directory.resolve("header"), "rotated\n");
        SOON.until(() -> client.call("erase", Map.of()).succeeded()
                && upstream.calls().stream()
                        .anyMatch(
                                call -> call.headers().getFirst("Authorization").equals("rotated")));

        gateway.write(file("echo") + "admnis: []\n");
        SOON.until(() -> admin.get("/configuration").text("/error").contains("sluice.yaml:11: admnis"));
        Files.writeString(gateway.file(), "");
        SOON.until(() -> admin.get("/configuration").text("/error").contains("servers: is required"));
        assertThat(client.toolNames()).containsExactly("erase");
    }

    @Test
    void replicasRunWhatWasPublishedLastFromTheNextRequest() throws IOException {
        McpClient client = gateway.client("pat@example.com", "chat");
        assertThat(client.toolNames()).containsExactly("echo");
        Path other = Files.createDirectory(directory.resolve("other"));
        Files.writeString(other.resolve("header"), "one");
        try (TestGateway replica = TestGateway.start(other, file("erase") + "data_dir: ../data\n")) {
            assertThat(client.call("echo", Map.of()).errorCode()).isEqualTo(-32602);

            String loadedAt = admin.get("/configuration").text("/loaded_at");
            gateway.write(file("echo") + "# A comment changes nothing.\n");
            SOON.until(() -> !admin.get("/configuration").text("/loaded_at").equals(loadedAt));
            gateway.cli("token", "list");
            assertThat(client.toolNames()).containsExactly("erase");
            assertThat(admin.get("/configuration").text("/in_force")).isEqualTo("false");

            admin.create("/teams/new", "{}");
            new ApiClient(replica, admin.token()).get("/teams/new").expect(200);
        }
    }

    @Test
    void aReplicaThatCannotLoadWhatWasPublishedRefusesUntilItCan() {
        McpClient client = gateway.client("pat@example.com", "chat");
        assertThat(client.call("echo", Map.of()).succeeded()).isTrue();
        var rows = new ConfigurationRows(
                gateway.installation().store().database(),
                gateway.installation().store().database().sealer());
        Map<String, String> fromANewerRelease = Map.of("entry/later_section/x", "{\"version\":\"1\",\"value\":{}}");

        rows.replace(Map.of(), fromANewerRelease);

        assertThat(client.call("echo", Map.of()).status()).isEqualTo(503);
        admin.get("/me").expect(503);
        assertThat(Http.get(gateway.url("/readyz")).statusCode()).isEqualTo(503);
        assertThat(upstream.calls()).hasSize(1);

        rows.replace(fromANewerRelease, Map.of());
        SOON.until(() -> client.call("echo", Map.of()).succeeded());
    }

    @Test
    void anExportPastedIntoTheFileTakesOverWithItsSecrets() {
        admin.create("/accounts/nightly", "{}");
        admin.create("/servers/made", """
                {'url':'%s','auth':{'type':'header','value':'kept'},'access':{'users':['account:nightly']},
                 'tools':{'echo':{'description':'No: ${env:HOME} # stays'}}}""".formatted(upstream.url()));
        McpClient client = gateway.client("account:nightly", "made");
        List<JsonNode> tools = client.tools();

        gateway.write("admins: [pat@example.com]\n" + gateway.cli("export").out());
        SOON.until(() -> admin.get("/servers/made").text("/source").equals("file"));

        assertThat(client.tools()).isEqualTo(tools);
        assertThat(upstream.received("tools/list"))
                .allMatch(list -> list.headers().getFirst("Authorization").equals("kept"));
        assertThat(gateway.cli("export").out()).isEmpty();
    }

    @Test
    void aHookThatFailsUndoesTheChangeAndItsRecord() {
        gateway.installation().running().duringChange((actor, before, after) -> {
            throw AdminException.conflict("Not now.");
        });

        admin.send("PUT", "/teams/new", "{}", null).expect(409);

        admin.get("/teams/new").expect(404);
        assertThat(admin.get("/activity").each("action")).containsExactly("file.load");
    }

    private String file(String tool) {
        return """
                admins: [pat@example.com]
                servers:
                  chat:
                    url: %s
                    auth: {type: header, value: "${file:header}"}
                    access: {users: [pat@example.com]}
                    tools:
                      %s: {}
                """.formatted(upstream.url(), tool);
    }
}
