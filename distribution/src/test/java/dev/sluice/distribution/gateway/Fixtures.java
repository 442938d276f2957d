package dev.sluice.distribution.gateway;

import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

final class Fixtures {
    static final String ANA = "ana@example.com";
    static final String BEN = "ben@example.com";

    private static final HttpClient STREAMS =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Fixtures() {}

    /** The inside of a server's flow mapping, with every tool on for Ana and Ben. */
    static String entry(FakeUpstream upstream) {
        return "url: '%s', new_tools: enabled, access: {users: [%s, %s]}".formatted(upstream.url(), ANA, BEN);
    }

    static String entry(SnowflakeSandbox snowflake) {
        return "%s, new_tools: enabled, access: {users: [%s, %s]}".formatted(TestGateway.entryFor(snowflake), ANA, BEN);
    }

    /** A tool that says it only reads. */
    static FakeUpstream upstream(String... tools) {
        FakeUpstream upstream = new FakeUpstream();
        Stream.of(tools).map("""
                {"name":"%s","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":true}}"""::formatted).forEach(upstream::define);
        return upstream;
    }

    /** The id and the arguments are JSON. */
    static String toolCall(String id, String tool, String arguments) {
        return """
                {"jsonrpc":"2.0","id":%s,"method":"tools/call","params":{"name":"%s","arguments":%s}}""".formatted(id, tool, arguments);
    }

    static List<FakeUpstream.Received> callsOf(FakeUpstream upstream, String tool) {
        return upstream.calls().stream()
                .filter(call -> call.tool().equals(tool))
                .toList();
    }

    static List<JsonNode> rowsOf(TestGateway gateway, String tool) {
        return gateway.calls().stream()
                .filter(row -> row.get("tool").stringValue().equals(tool))
                .toList();
    }

    /** Returns when the reply begins. Closing its lines drops the connection. */
    static HttpResponse<Stream<String>> open(HttpRequest.Builder request) {
        return STREAMS.sendAsync(request.build(), HttpResponse.BodyHandlers.ofLines())
                .join();
    }

    /** The page that ends a client's consent as one of the sandbox's users. */
    static Browser.Page consent(TestGateway gateway, McpClient client, SnowflakeSandbox snowflake, String login) {
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
        Browser browser = new Browser();
        URI link = gateway.url(client.url().getPath().replace("/mcp/", "/connect/"));
        return browser.submit(
                browser.open(link, "Authorization", "Bearer " + client.token()).url(), Map.of("user", login));
    }

    static Connection storeOf(TestGateway gateway) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:sqlite:" + gateway.file().resolveSibling("data/sluice.db") + "?busy_timeout=30000");
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(assertion);
    }
}
