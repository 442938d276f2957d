package dev.sluice.distribution.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.admin.calls.CallJson;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallHistory;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.cli.Main;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** The real gateway in this JVM, on free loopback ports, with its file and its store in a test's directory. */
public final class TestGateway implements AutoCloseable {
    private final Path file;
    private final int port = Ports.free();
    private final Map<String, String> environment;
    private Gateway gateway;
    private int opsPort;

    /** What a command printed. */
    public record Output(int exitCode, String out, String err) {}

    private TestGateway(Path directory, Map<String, String> environment) {
        this.file = directory.resolve("sluice.yaml");
        this.environment = environment;
    }

    /** The YAML is everything but {@code listen} and {@code ops_listen}. */
    public static TestGateway start(Path directory, String yaml) {
        return start(directory, yaml, Map.of());
    }

    public static TestGateway start(Path directory, String yaml, Map<String, String> environment) {
        TestGateway started = new TestGateway(directory, environment);
        started.write(yaml);
        started.start();
        return started;
    }

    /** The {@code url} and {@code auth} of a server entry for the sandbox, to go inside a flow mapping. */
    public static String entryFor(SnowflakeSandbox snowflake) {
        return "url: '%s', auth: {type: oauth, client_id: '%s', client_secret: '%s'}"
                .formatted(snowflake.mcpUrl(), snowflake.clientId(), snowflake.clientSecret());
    }

    public void write(String yaml) {
        try {
            Files.writeString(file, "listen: 127.0.0.1:%d\nops_listen: 127.0.0.1:0\n%s".formatted(port, yaml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void restart() {
        close();
        start();
    }

    private void start() {
        gateway = new Gateway(Configuration.read(new ConfigFile(file, environment)), environment);
        try {
            opsPort = gateway.serve();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path file() {
        return file;
    }

    public int port() {
        return port;
    }

    public URI url(String path) {
        return URI.create("http://localhost:" + port + path);
    }

    public URI opsUrl(String path) {
        return URI.create("http://127.0.0.1:" + opsPort + path);
    }

    public Installation installation() {
        return gateway.installation();
    }

    /** For an email address or {@code account:NAME}. */
    public String token(String user) {
        return token(user, Scope.MCP);
    }

    public String token(String user, Scope scope) {
        return installation()
                .tokens()
                .create(installation().store().users().named(user), "test", scope)
                .secret()
                .reveal();
    }

    public McpClient client(String user, String server) {
        return new McpClient(url("/mcp/" + server), token(user));
    }

    /** A client of {@code NAME@example.com}, who has consented as the sandbox's user of that name. */
    public McpClient connected(String name, String server, SnowflakeSandbox snowflake) {
        McpClient client = client(name + "@example.com", server);
        snowflake.registerRedirectUri(url("/oauth/callback"));
        Browser browser = new Browser();
        Browser.Page consent = browser.open(url("/connect/" + server), "Authorization", "Bearer " + client.token());
        Browser.Page done = browser.submit(consent.url(), Map.of("user", name));
        assertThat(done.status()).as(done.body()).isEqualTo(200);
        return client;
    }

    /** Runs a command as another process would: with a connection of its own to the store. */
    public Output cli(String... arguments) {
        return cli(
                environment,
                Stream.concat(Stream.of(arguments), Stream.of("--config", file.toString()))
                        .toArray(String[]::new));
    }

    public static Output cli(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        CommandLine command =
                Main.commandLine(environment).setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
        return new Output(command.execute(arguments), out.toString(), err.toString());
    }

    /** The call log as it is exported, once what is queued for it has been written. */
    public List<JsonNode> calls() {
        installation().store().revisions().catchUp().join();
        List<JsonNode> calls = new ArrayList<>();
        installation()
                .store()
                .history()
                .forEach(
                        CallHistory.Filter.ALL,
                        call -> calls.add(RawJson.of(CallJson.of(call)).tree()));
        return calls;
    }

    @Override
    public void close() {
        gateway.close();
    }
}
