package dev.sluice.distribution.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that stop things work when they are needed, by the names that people know. */
class IncidentTest {
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static String good;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        upstream = new FakeUpstream("echo", "erase");
        gateway = TestGateway.start(directory, """
                servers:
                  chat: {url: '%s', new_tools: enabled, access: {users: [ana@example.com]}}
                virtual_servers:
                  desk: {access: {users: [ana@example.com]}, tools: [chat/echo as say, chat/erase as echo]}
                """.formatted(upstream.url()));
        good = Files.readString(gateway.file());
    }

    @AfterEach
    void repair() throws IOException {
        Files.writeString(gateway.file(), good);
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"typo: 1", "admins: ['${env:UNSET}']", "servers: {}"})
    void aBadEditDoesNotDisableThem(String line) throws IOException {
        McpClient ana = gateway.client("ana@example.com", "chat");
        assertThat(ana.toolNames()).contains("echo");
        String leaver = "leaver%d@example.com".formatted(line.length());
        String spare = gateway.token(leaver);
        Files.writeString(gateway.file(), good + "\n" + line + "\n");

        succeedsWithAWarning("pause", "--server", "chat", "--tool", "echo");
        await().untilAsserted(
                        () -> assertThat(ana.call("echo", Map.of()).text()).contains("paused"));
        succeedsWithAWarning("resume", "--server", "chat", "--tool", "echo");
        succeedsWithAWarning("token", "revoke", spare);
        succeedsWithAWarning("user", "deactivate", leaver);
        succeedsWithAWarning("approvals", "list");
        assertThat(gateway.cli("check").exitCode()).isNotZero();
    }

    @Test
    void aMisspeltProcessSettingIsNotPassedOver() throws IOException {
        Files.writeString(gateway.file(), good + "\ndatabse: elsewhere\n");

        TestGateway.Output output = gateway.cli("pause", "--server", "chat");

        assertThat(output.exitCode()).isNotZero();
        assertThat(output.err()).contains("databse");
    }

    @ParameterizedTest
    @CsvSource({"say,echo", "echo,say"})
    void aVirtualServersToolIsPausedByItsOwnName(String paused, String other) {
        McpClient ana = gateway.client("ana@example.com", "desk");

        assertThat(gateway.cli("pause", "--server", "desk", "--tool", paused).exitCode())
                .isZero();

        await().untilAsserted(
                        () -> assertThat(ana.call(paused, Map.of()).text()).contains("paused"));
        assertThat(ana.call(other, Map.of()).succeeded()).isTrue();
        assertThat(gateway.cli("resume", "--tool", "desk/" + paused).exitCode()).isZero();
    }

    private static void succeedsWithAWarning(String... command) {
        TestGateway.Output output = gateway.cli(command);
        assertThat(output.exitCode()).as(output.err()).isZero();
        assertThat(output.err()).contains("warning: ", "last published");
    }
}
