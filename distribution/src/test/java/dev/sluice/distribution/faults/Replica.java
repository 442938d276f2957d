package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.cli.Main;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** A gateway that a test can stop in any way and start again on the same port, in this JVM or as a process of its own. */
final class Replica implements AutoCloseable {
    static final String ANA = "ana@example.com";
    static final String GWEN = "gwen@example.com";

    private final Path file;
    private final int port = Ports.free();
    private final int opsPort = Ports.free();
    private Gateway gateway;
    private Program program;

    Replica(Path directory, String yaml) throws IOException {
        file = Files.createDirectories(directory).resolve("sluice.yaml");
        write(yaml);
    }

    /** Ana may query the sandbox at {@code warehouse}. She may call the other upstream at {@code chat}, where Gwen approves {@code drop}. */
    static String servers(SnowflakeSandbox snowflake, FakeUpstream upstream) {
        return chat(upstream)
                + "  warehouse: {%s, access: {users: [%s]}, tools: {run_sql: {}}}\n"
                        .formatted(TestGateway.entryFor(snowflake), ANA);
    }

    static String chat(FakeUpstream upstream) {
        return """
                approvals: {risky: {servers: [chat], tools: [drop]}}
                servers:
                  chat: {url: '%s', new_tools: enabled, approval_wait: 0s, access: {users: [%s], approvers: [%s]}}
                """.formatted(upstream.url(), ANA, GWEN);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(90))
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    void write(String yaml) throws IOException {
        Files.writeString(file, "listen: 127.0.0.1:%d\nops_listen: 127.0.0.1:%d\n%s".formatted(port, opsPort, yaml));
    }

    Replica start() throws IOException {
        return start(Map.of());
    }

    Replica start(Map<String, String> environment) throws IOException {
        gateway = new Gateway(configuration(), environment);
        gateway.serve();
        return this;
    }

    /** What SIGTERM does, for a gateway in this JVM. */
    void shutDown() {
        gateway.shutDown();
        gateway = null;
    }

    /** Closing the program is {@code kill -9}. */
    Program launch(String... jvmOptions) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(tool("java"), "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--config",
                file.toString()));
        program = new Program(new ProcessBuilder(command), file.getParent());
        eventually(() -> assertThat(isReady()).as(program.transcript()).isTrue());
        return program;
    }

    String pid() {
        return Long.toString(program.pid());
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    int port() {
        return port;
    }

    URI url(String path) {
        return URI.create("http://localhost:" + port + path);
    }

    HttpResponse<String> ops(String path) {
        return Http.get(URI.create("http://127.0.0.1:" + opsPort + path));
    }

    long bufferedBytes() {
        return ops("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("sluice_buffered_bytes"))
                .map(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    boolean isReady() {
        try {
            return ops("/readyz").statusCode() == 200;
        } catch (CompletionException stopped) {
            return false;
        }
    }

    String token(String user, Scope scope) {
        try (Installation installation = new Installation(configuration())) {
            return installation
                    .tokens()
                    .create(installation.store().users().named(user), "test", scope)
                    .secret()
                    .reveal();
        }
    }

    McpClient client(String server, String token) {
        return new McpClient(url("/mcp/" + server), token);
    }

    void consent(String token, SnowflakeSandbox snowflake) {
        snowflake.registerRedirectUri(url("/oauth/callback"));
        Browser browser = new Browser();
        Browser.Page consent = browser.open(url("/connect/warehouse"), "Authorization", "Bearer " + token);
        Browser.Page done = browser.submit(consent.url(), Map.of("user", "ana"));
        assertThat(done.status()).as(done.body()).isEqualTo(200);
    }

    JsonNode api(String token, String method, String path, String body) {
        HttpResponse<String> reply = Http.send(Http.request(url("/api/v1" + path), "Authorization", "Bearer " + token)
                        .method(method, HttpRequest.BodyPublishers.ofString(body)))
                .join();
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 204);
        return Json.MAPPER.readTree(reply.body());
    }

    void approve(Answer held, String approversToken) {
        api(
                approversToken,
                "POST",
                "/approvals/%s/approve"
                        .formatted(held.result().at("/_meta/approval_id").stringValue()),
                "");
    }

    TestGateway.Output cli(String... arguments) {
        return TestGateway.cli(
                Map.of(),
                Stream.concat(Stream.of(arguments), Stream.of("--config", file.toString()))
                        .toArray(String[]::new));
    }

    String succeed(String... arguments) {
        TestGateway.Output output = cli(arguments);
        assertThat(output.exitCode()).as(output.err()).isZero();
        return output.out();
    }

    List<JsonNode> calls() {
        return succeed("calls", "export").lines().map(Json.MAPPER::readTree).toList();
    }

    @Override
    public void close() {
        if (gateway != null) {
            gateway.close();
            gateway = null;
        }
        if (program != null) {
            program.close();
        }
    }

    private Configuration configuration() {
        return Configuration.read(new ConfigFile(file, Map.of()));
    }
}
