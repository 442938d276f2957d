package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.config.Urls;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.clients.Warehouse;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real clients are given the packaged demo's URL and nothing else, and a real browser does the rest. */
class LoginIT extends AtAWorkstation {
    /** A terminal may wrap the URL in escape sequences. */
    private static final String AUTHORIZE_URL = "(http://[^\\s\\e\\a]+/oauth/authorize\\?[^\\s\\e\\a]+)[\\s\\e\\a]";

    private static Program demo;
    private static URI url;

    @BeforeAll
    static void startDemo(@TempDir Path directory) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Path.of("../bin/sluice").toAbsolutePath().toString(), "demo", "--port", Integer.toString(Ports.free()));
        command.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + directory);
        demo = new Program(command, directory);
        url = URI.create(
                demo.awaitOutput("--transport http warehouse (\\S+)\\R").group(1));
    }

    @AfterAll
    static void stopDemo() {
        demo.close();
    }

    @Test
    void claudeCodeLogsInAndGetsRows() throws Exception {
        ClaudeCode claude = new ClaudeCode(workstation);
        claude.run("mcp", "add", "--transport", "http", "warehouse", url);
        logIn("claude", "ana");

        try (StubModel model = new StubModel(new MessagesApi(), "run_sql", Map.of("sql", Warehouse.WHO_AM_I))) {
            claude.converse(model);
            assertThat(Warehouse.rows(model.toolResult())).isEqualTo(Warehouse.ANAS_ROWS);
        }
    }

    @Test
    void codexLogsInAndGetsRows() throws Exception {
        Codex codex = new Codex(workstation);
        // Its own command for this would start a login with the desktop's browser.
        Files.writeString(
                workstation.home().resolve(".codex/config.toml"),
                "mcp_oauth_credentials_store = 'file'\nmcp_servers.warehouse.url = '%s'\n".formatted(url),
                StandardOpenOption.APPEND);
        logIn("codex", "ben");

        try (StubModel model = new StubModel(new ResponsesApi(), "run_sql", Map.of("sql", Warehouse.WHO_AM_I))) {
            codex.converse(model);
            assertThat(Warehouse.rows(model.toolResult())).containsExactly(List.of("BEN", "2000"));
        }
    }

    @Test
    void theConformanceSuitesAuthorizationScenariosPass() throws Exception {
        int port = Ports.free();
        Program suite = workstation.start(
                Workstation.fromNpm("conformance"),
                "authorization",
                "--url",
                Urls.origin(url),
                "--client-id",
                register("http://127.0.0.1:%d/callback".formatted(port)),
                "--resource",
                url,
                "--port",
                port);

        follow(suite, "gwen");
        assertThat(suite.finish())
                .containsPattern("authorization-server-metadata-endpoint: [1-9]\\d* passed, 0 failed")
                .containsPattern("authorization-code-grant: [1-9]\\d* passed, 0 failed");
    }

    private void logIn(String client, String person) throws IOException, InterruptedException {
        follow(
                workstation.startInTerminal(Workstation.fromNpm(client), "mcp", "login", "warehouse", "--no-browser"),
                person);
    }

    /** Signs in, allows the client and consents at Snowflake, and waits for the program to succeed. */
    private void follow(Program program, String person) throws IOException, InterruptedException {
        URI authorize = URI.create(program.awaitOutput(AUTHORIZE_URL).group(1));
        try (Chromium browser = new Chromium(workstation.home().resolve("browser"))) {
            browser.open(authorize);
            browser.find("button[value=%s]".formatted(person)).click();
            browser.find("button[value=allow]").click();
            browser.find("button[value=%s]".formatted(person.toUpperCase(Locale.ROOT)))
                    .click();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> browser.driver().getCurrentUrl().contains("&iss="));
            program.finish();
        }
    }

    private static String register(String redirectUri) {
        String description = Json.MAPPER.writeValueAsString(Map.of(
                "client_name",
                "Conformance",
                "redirect_uris",
                List.of(redirectUri),
                "token_endpoint_auth_method",
                "none"));
        HttpResponse<String> reply = Http.send(
                        Http.request(url.resolve("/oauth/register"), "Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString(description)))
                .join();
        return Json.MAPPER.readTree(reply.body()).get("client_id").stringValue();
    }
}
