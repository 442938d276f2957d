package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.registry.ToolSettings;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.distribution.harness.TestGateway.Output;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that work beside a running gateway. */
class CommandsTest {
    private static FakeUpstream upstream;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("first", "second");
        gateway = TestGateway.start(
                directory, "accounts: [nightly]\nservers: {one: {%s}, two: {%1$s}}".formatted(entry(upstream)));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void aTokenIsCreatedListedAndRevoked() {
        Output created = gateway.cli("token", "create", "--user", "Ana@Example.COM", "--name", "100% laptop");
        assertThat(created.out()).matches("sluice_pat_\\S+\\R");
        McpClient ana = new McpClient(gateway.url("/mcp/one"), created.out().strip());
        assertThat(listed("100% laptop")).contains(ANA, "mcp", "active").endsWith("never");

        assertThat(ana.toolNames()).isNotEmpty();
        eventually(() -> assertThat(listed("100% laptop")).doesNotEndWith("never"));

        assertThat(gateway.cli(
                                "token",
                                "revoke",
                                listed("100% laptop")
                                        .substring(0, listed("100% laptop").indexOf(' ')))
                        .exitCode())
                .isZero();
        assertThat(listed("100% laptop")).contains("revoked");
        assertThat(ana.request("ping", Map.of()).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({
        "token create --user ana,email address",
        "token create --account nightli,did you mean 'nightly'?",
        "token create --user a@b --expires soon,--expires",
        "token revoke nothing,no such token",
        "tools list onw,did you mean 'one'?",
        "calls export --since 01/02/2027,--since",
        "calls export --outcome okk,did you mean 'ok'?"
    })
    void aMistakeIsOneLineThatNamesIt(String command, String words) {
        Output output = gateway.cli(command.split(" "));

        assertThat(output.exitCode()).isEqualTo(1);
        assertThat(output.out()).isEmpty();
        assertThat(output.err()).contains(words).hasLineCount(1);
    }

    @Test
    void theExportIsOneJsonLineForEachCallThatMatches() {
        gateway.client(ANA, "one").post(toolCall("1", "first", "{\r\n\"text\":\"a\u2028b\"}"));
        gateway.client(BEN, "two").call("second", Map.of());
        gateway.client("account:nightly", "two").call("second", Map.of());
        assertThat(gateway.calls()).hasSize(3);

        assertThat(callers()).containsExactly(ANA, BEN, "account:nightly");
        assertThat(callers("--user", "BEN@example.com")).containsExactly(BEN);
        assertThat(callers("--user", "Account:nightly")).containsExactly("account:nightly");
        assertThat(callers("--server", "two", "--outcome", "ok")).containsExactly(BEN);
        assertThat(callers("--tool", "first", "--since", "1h")).containsExactly(ANA);
        assertThat(callers("--until", "2020-01-01")).isEmpty();
    }

    @Test
    void theListOfToolsPastedBackChangesNothing(@TempDir Path directory) throws IOException {
        List<String> names = List.of("null", "007", "a: b # c", "é😀", "*star", "${env:HOME}", "delete");
        try (FakeUpstream odd = new FakeUpstream(names.toArray(String[]::new))) {
            odd.define("{\"name\":\"delete\",\"description\":\"Two\\n      evil: {}\\u2028lines \\uffff\\u007f\"}");
            String server = "servers:\n  odd:\n    url: %s\n    access: {users: [%s]}\n".formatted(odd.url(), ANA);
            Path file = Files.writeString(directory.resolve("sluice.yaml"), server + """
                        tools:
                          '007': {alias: bond, read_only: true, users: [ana@example.com], description: "Say \\"$${env:X}\\",\\n😀\\x7f or ${env:"}
                    """);
            Output first = TestGateway.cli(Map.of(), "tools", "list", "odd", "--config", file.toString());
            ToolSetting before = tools(file).of("007");

            Files.writeString(file, server + first.out());

            assertThat(tools(file).named()).extracting(ToolSetting::name).containsExactlyElementsOf(names);
            assertThat(tools(file).named()).filteredOn(ToolSetting::enabled).containsExactly(before);
        }
    }

    private static ToolSettings tools(Path file) {
        return Configuration.read(new ConfigFile(file, Map.of()))
                .registry()
                .server("odd")
                .orElseThrow()
                .tools();
    }

    private static String listed(String name) {
        return gateway.cli("token", "list")
                .out()
                .lines()
                .filter(line -> line.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> callers(String... filters) {
        Output export = gateway.cli(
                Stream.concat(Stream.of("calls", "export"), Stream.of(filters)).toArray(String[]::new));
        assertThat(export.exitCode()).as(export.err()).isZero();
        return Pattern.compile("\\R")
                .splitAsStream(export.out())
                .filter(line -> !line.isEmpty())
                .map(line -> Json.MAPPER.readTree(line).get("caller").stringValue())
                .toList();
    }
}
