package dev.sluice.distribution.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A gateway in front of the sandbox. Ana has connected; Ben may, and has not. */
public record Warehouse(SnowflakeSandbox snowflake, TestGateway gateway, String anasToken) implements AutoCloseable {
    public static final List<String> TOOLS = List.of("run_sql", "revenue");
    public static final String WHO_AM_I = "select current_user(), count(*) from orders";
    public static final List<List<String>> ANAS_ROWS = List.of(List.of("ANA", "1500"));

    /** Lasts for many of the sandbox's progress notifications. */
    public static final String SLOW = "select 'slow'";

    public static Warehouse start(Path directory) {
        SnowflakeSandbox snowflake =
                SnowflakeSandbox.start(0, SnowflakeSandbox.Options.defaults().withKeepAlive(Duration.ofMillis(50)));
        snowflake.delayQueries(SLOW, Duration.ofSeconds(1));
        TestGateway gateway = TestGateway.start(directory, """
                servers:
                  warehouse: {%s, access: {users: [ana@example.com, ben@example.com]}, tools: {run_sql: {}, revenue: {}}}
                """.formatted(TestGateway.entryFor(snowflake)));
        return new Warehouse(
                snowflake,
                gateway,
                gateway.connected("ana", "warehouse", snowflake).token());
    }

    /** The rows in the text of a result of {@code run_sql}. */
    public static List<List<String>> rows(String text) {
        assertThat(text).contains("result_set");
        return Json.MAPPER
                .readTree(text)
                .at("/result_set/data")
                .valueStream()
                .map(row -> row.valueStream().map(JsonNode::asString).toList())
                .toList();
    }

    public URI url() {
        return gateway.url("/mcp/warehouse");
    }

    /** The client that the call log names for the latest call. */
    public String lastClient() {
        List<JsonNode> calls = gateway.calls();
        return calls.get(calls.size() - 1).path("client").asString();
    }

    @Override
    public void close() {
        gateway.close();
        snowflake.close();
    }
}
