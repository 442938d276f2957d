package dev.sluice.distribution.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The upstream here is a second Sluice, which publishes its metadata and registers clients as any MCP server might. */
class DiscoveryTest {
    @Test
    void aServerWithNothingButAUrlIsDiscoveredRegisteredWithAndCalled(@TempDir Path far, @TempDir Path near) {
        try (FakeUpstream tools = new FakeUpstream("echo");
                TestGateway remote = TestGateway.start(far, """
                        servers: {tools: {url: '%s', access: {users: [ana@example.com]}, tools: {echo: {}}}}
                        """.formatted(tools.url()));
                TestGateway gateway = TestGateway.start(near, """
                        servers: {remote: {url: '%s', auth: {type: oauth}, access: {users: [ana@example.com]}, tools: {echo: {}}}}
                        """.formatted(remote.url("/mcp/tools")))) {
            McpClient ana = gateway.client("ana@example.com", "remote");
            Browser browser = new Browser().stoppingAt(url -> url.getPath().equals("/oauth/callback"));

            URI mixedUp = consent(browser, gateway, remote, ana);
            assertThat(browser.open(URI.create(
                                    mixedUp.toString().replaceFirst("iss=[^&]*", "iss=https://other.example")))
                            .body())
                    .contains("another authorization server");
            assertThat(ana.call("echo", Map.of()).reason()).isEqualTo("not_connected");

            assertThat(browser.open(consent(browser, gateway, remote, ana)).body())
                    .contains("Connected to remote");
            gateway.restart();

            assertThat(ana.call("echo", Map.of("said", "hello")).text()).contains("hello");
            assertThat(remote.calls())
                    .singleElement()
                    .satisfies(call -> assertThat(call.get("via").stringValue()).contains("Sluice"));
        }
    }

    @Test
    void aServerWithoutMetadataSaysWhatToConfigure(@TempDir Path directory) {
        try (FakeUpstream plain = new FakeUpstream("echo");
                TestGateway gateway = TestGateway.start(directory, """
                        servers: {plain: {url: '%s', auth: {type: oauth}, access: {users: [ana@example.com]}}}
                        """.formatted(plain.url()))) {
            Browser.Page page = new Browser()
                    .open(gateway.url("/connect/plain"), "Authorization", "Bearer " + gateway.token("ana@example.com"));

            assertThat(page.status()).isEqualTo(502);
            assertThat(page.body()).contains("publishes no metadata", "authorize_url");
        }
    }

    /** Returns the callback, unvisited. */
    private static URI consent(Browser browser, TestGateway gateway, TestGateway remote, McpClient user) {
        Browser.Page page = browser.open(gateway.url("/connect/remote"), "Authorization", "Bearer " + user.token());
        if (page.status() == 401) {
            page = browser.submit(page.url(), page.fields("token", remote.token("ana@example.com")));
        }
        return browser.submit(page.url(), page.fields("decision", "allow")).url();
    }
}
