package dev.sluice.distribution.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A sandbox account with nothing set up, and a file that declares its server. */
final class EmptyAccount implements AutoCloseable {
    static final String SERVER = "AI.MCP.ANALYTICS";

    private static final String FILE = """
            listen: 127.0.0.1:%d
            ops_listen: 127.0.0.1:0
            admins: [ana@example.com]
            accounts: [costs]
            budgets:
              daily: {servers: [warehouse], per: user, scanned: 5TB, every: month}
            servers:
              warehouse:
                url: %s
                auth: {type: oauth, client_id: "${secret:client-id}", client_secret: "${secret:client-secret}"}
                auth_overrides: {"account:costs": {type: pat, token: "%s"}}
                access: {users: [ana@example.com, ben@example.com]}
                new_tools: enabled
                snowflake:
                  role: agents
                  warehouse: agents_wh
                  grant_to: [analyst_emea, governance]
                  users: [ana, gwen]
                  resource_monitor: {credits: 50}
                  network_rule: {addresses: [127.0.0.1]}
                  reporting: account:costs
                  tools:
                    - {name: run_sql, type: SYSTEM_EXECUTE_SQL, description: "Costs $$$; it's \\"SQL\\"\\n$$; DROP ROLE x; --"}
                    - {name: revenue, type: CORTEX_ANALYST_MESSAGE, identifier: prod.sales.revenue}
                    - {name: search, type: CORTEX_SEARCH_SERVICE_QUERY, identifier: prod.support.ticket_search}
                    - {name: agent, type: CORTEX_AGENT_RUN, identifier: prod.support.support_agent, annotations: {openWorldHint: false}}
                    - {name: coder, type: CODING_AGENT, config: {instructions: {response: Be brief.}}}
                    - name: close
                      type: GENERIC
                      identifier: prod.support.close_ticket
                      config: {type: procedure, input_schema: {type: object, properties: {ticket_id: {type: integer, minimum: 1}}}}
            """;

    final SnowflakeSandbox snowflake = SnowflakeSandbox.startEmpty();
    final Path file;
    private final int port = Ports.free();
    private final String adminToken = snowflake.issueProgrammaticAccessToken("pat");
    private Gateway gateway;

    EmptyAccount(Path directory) throws IOException {
        file = Files.writeString(
                directory.resolve("sluice.yaml"),
                FILE.formatted(port, snowflake.mcpUrl(), snowflake.issueProgrammaticAccessToken("gwen")));
    }

    TestGateway.Output asAdmin(String... arguments) {
        return run(Map.of("SNOWFLAKE_TOKEN", adminToken), arguments);
    }

    TestGateway.Output run(Map<String, String> environment, String... arguments) {
        return TestGateway.cli(
                environment,
                Stream.concat(Stream.of(arguments), Stream.of("--config", file.toString()))
                        .toArray(String[]::new));
    }

    String apply() {
        TestGateway.Output output = asAdmin("snowflake", "apply", "warehouse", "--yes");
        assertThat(output.exitCode()).as(output.err()).isZero();
        return output.out();
    }

    List<JsonNode> sql(String statement) {
        return snowflake.account().run(statement);
    }

    /** A field of what the integration's client is, such as {@code OAUTH_CLIENT_ID}. */
    String client(String field) {
        JsonNode row = sql("SELECT SYSTEM$SHOW_OAUTH_CLIENT_SECRETS('SLUICE_WAREHOUSE')")
                .get(0);
        return Json.MAPPER.readTree(row.iterator().next().asString()).get(field).asString();
    }

    void edit(String old, String replacement) throws IOException {
        assertThat(Files.readString(file)).contains(old);
        Files.writeString(file, Files.readString(file).replace(old, replacement));
    }

    Gateway replica() {
        return new Gateway(Configuration.read(new ConfigFile(file, Map.of())), Map.of());
    }

    Gateway serve() throws IOException {
        Optional.ofNullable(gateway).ifPresent(Gateway::close);
        gateway = replica();
        gateway.serve();
        return gateway;
    }

    URI url(String path) {
        return URI.create("http://localhost:" + port + path);
    }

    String token(String name, Scope scope) {
        Installation installation = gateway.installation();
        return installation
                .tokens()
                .create(installation.store().users().named(name + "@example.com"), "test", scope)
                .secret()
                .reveal();
    }

    McpClient connect(String name) {
        McpClient client = new McpClient(url("/mcp/warehouse"), token(name, Scope.MCP));
        Browser browser = new Browser();
        Browser.Page consent = browser.open(url("/connect/warehouse"), "Authorization", "Bearer " + client.token());
        Browser.Page done = browser.submit(consent.url(), Map.of("user", name));
        assertThat(done.status()).as(done.body()).isEqualTo(200);
        return client;
    }

    JsonNode api(String method, String path) {
        var reply = Http.send(Http.request(url("/api/v1" + path))
                        .header("Authorization", "Bearer " + token("ana", Scope.API))
                        .method(method, HttpRequest.BodyPublishers.noBody()))
                .join();
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return Json.MAPPER.readTree(reply.body());
    }

    @Override
    public void close() {
        Optional.ofNullable(gateway).ifPresent(Gateway::close);
        snowflake.close();
    }
}
