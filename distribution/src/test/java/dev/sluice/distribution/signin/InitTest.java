package dev.sluice.distribution.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({
        "http://localhost:9000, 127.0.0.1, 9000",
        "http://LOCALHOST:9000/, 127.0.0.1, 9000",
        "http://127.0.0.2:9000, 127.0.0.2, 9000",
        "http://[::1]:9000, ::1, 9000",
        "http://localhost, 127.0.0.1, 80",
        "https://localhost:9000, 127.0.0.1, 8080",
        "https://sluice.example.com:9000, 127.0.0.1, 8080"
    })
    void itListensAtThePublicUrlUnlessThatNeedsAProxy(String publicUrl, String address, int port) {
        init("https://acme.example/api/v2/databases/D/schemas/S/mcp-servers/M", "id", "secret", publicUrl);

        assertThat(configuration().settings().listen()).isEqualTo(new InetSocketAddress(address, port));
    }

    @Test
    void theAdminLinkTiesASnowflakeLoginThatSignsTheAdminInFromThenOn() throws IOException {
        URI url = URI.create("http://localhost:" + Ports.free());
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start()) {
            snowflake.registerRedirectUri(url.resolve("/oauth/callback"));
            String printed =
                    init(snowflake.mcpUrl().toString(), snowflake.clientId(), snowflake.clientSecret(), url.toString());
            URI link = URI.create(printed.replaceFirst("(?s).* (http\\S+ticket=\\S+).*", "$1"));
            Files.writeString(file(), "ops_listen: 127.0.0.1:0\n", StandardOpenOption.APPEND);

            try (Gateway gateway = new Gateway(configuration(), Map.of())) {
                gateway.serve();
                Browser first = App.browser();
                Browser.Page welcome = first.open(link);
                App.assertPage(welcome, 200, "signed in as boss@example.com");
                App.assertPage(App.pick(first, first.open(App.link(welcome)), "ana"), 200, "Connected to warehouse");

                Browser second = App.browser();
                App.assertPage(second.open(link), 401, "This link is spent");
                Browser.Page snowflakes = second.open(App.link(second.open(url.resolve("/signin"))));
                App.assertPage(App.pick(second, snowflakes, "ana"), 200, "signed in as boss@example.com");
            }
        }
    }

    private String init(String url, String clientId, String clientSecret, String publicUrl) {
        TestGateway.Output output = TestGateway.cli(
                Map.of("SLUICE_CLIENT_SECRET", clientSecret),
                "init",
                "--config=" + file(),
                "--url=" + url,
                "--client-id=" + clientId,
                "--admin=boss@example.com",
                "--public-url=" + publicUrl);
        assertThat(output.exitCode()).as(output.err()).isZero();
        return output.out();
    }

    private Configuration configuration() {
        return Configuration.read(new ConfigFile(file(), Map.of()));
    }

    private Path file() {
        return directory.resolve("sluice.yaml");
    }
}
