package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.distribution.harness.TestGateway.Output;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From an empty directory to rows, by the commands alone. */
class FirstRunTest {
    @TempDir
    private Path directory;

    @Test
    void initThenToolsListThenCheckThenServe() throws Exception {
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start()) {
            int port = Ports.free();
            URI gateway = URI.create("http://localhost:" + port);
            snowflake.registerRedirectUri(gateway.resolve("/oauth/callback"));

            Output init = run(
                    "init",
                    "--url",
                    snowflake.mcpUrl().toString(),
                    "--client-id",
                    snowflake.clientId(),
                    "--client-secret",
                    snowflake.clientSecret(),
                    "--admin",
                    ANA,
                    "--public-url",
                    gateway.toString());
            assertThat(init.out()).contains(gateway + "/oauth/callback", "claude mcp add", gateway + "/signin?ticket=");
            assertThat(init + Files.readString(file())).doesNotContain(snowflake.clientSecret());
            assertThat(Files.getPosixFilePermissions(directory.resolve("warehouse.client-secret")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(run("check").err()).contains("no tool of 'warehouse' is on");
            Files.writeString(
                    file(),
                    Files.readString(file())
                            .replaceFirst(
                                    "(?m)^listen: .*",
                                    "listen: 127.0.0.1:%d\nops_listen: 127.0.0.1:0".formatted(port)));

            Files.writeString(
                    file(),
                    listAfterConsent().replace("run_sql: {enabled: false", "run_sql: {enabled: true"),
                    StandardOpenOption.APPEND);
            assertThat(run("check")).isEqualTo(new Output(0, file() + " is valid: 1 server.\n", ""));

            McpClient ana = new McpClient(
                    gateway.resolve("/mcp/warehouse"),
                    run("token", "create", "--user", ANA).out().strip());
            Path log = directory.resolve("serve.log");
            Process serve = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "serve")
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                eventually(() -> assertThat(log).content(UTF_8).contains("is ready at " + gateway));
                assertThat(ana.toolNames()).containsExactly("run_sql");
                assertThat(ana.sql("select current_user()").rows()).containsExactly(List.of("ANA"));
            } finally {
                serve.destroy();
                serve.waitFor();
            }
            assertThat(run("calls", "export").out()).contains("select current_user()", "\"outcome\":\"ok\"");
        }
    }

    @Test
    void initOverwritesNothingAndLeavesNothingAfterAMistake() throws IOException {
        assertThat(run("init", "--url", "acme", "--client-id", "id", "--client-secret", "secret")
                        .err())
                .contains("needs a scheme");
        assertThat(directory).isEmptyDirectory();

        Files.writeString(file(), "mine");
        assertThat(run("init", "--url", "https://acme.example/mcp", "--client-id", "id", "--client-secret", "secret")
                        .err())
                .contains("exists already");
        assertThat(file()).hasContent("mine");
    }

    private String listAfterConsent() {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        CompletableFuture<Integer> command = CompletableFuture.supplyAsync(
                () -> Main.commandLine(Map.of())
                        .setOut(new PrintWriter(out))
                        .setErr(new PrintWriter(err))
                        .execute("tools", "list", "warehouse", "--config", file().toString()),
                task -> new Thread(task).start());
        eventually(() -> assertThat(err.toString()).containsPattern("http\\S+\\R"));
        Browser browser = new Browser();
        Browser.Page consent = browser.open(URI.create(err.toString().replaceFirst("(?s).* (http\\S+).*", "$1")));
        assertThat(browser.submit(consent.url(), Map.of("user", "ana")).status())
                .isEqualTo(200);
        assertThat(command.join()).isZero();
        return out.toString();
    }

    private Path file() {
        return directory.resolve("sluice.yaml");
    }

    private Output run(String... arguments) {
        return TestGateway.cli(
                Map.of(),
                Stream.concat(Stream.of(arguments), Stream.of("--config", file().toString()))
                        .toArray(String[]::new));
    }
}
