package dev.sluice.distribution.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The official Java SDK has a client for each era, with types of the same names. */
class JavaSdkTest {
    private static Warehouse warehouse;
    private final List<Number> progress = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start(@TempDir Path directory) {
        warehouse = Warehouse.start(directory);
    }

    @AfterAll
    static void stop() {
        warehouse.close();
    }

    @Test
    void theLegacyClientListsCallsAndHearsProgress() {
        var transport = HttpClientStreamableHttpTransport.builder(
                        warehouse.gateway().url("").toString())
                .endpoint(warehouse.url().getPath())
                .addHttpRequestCustomizer(
                        (request, method, url, body, context) -> request.header("Authorization", bearer()))
                .build();
        try (McpSyncClient client = McpClient.sync(transport)
                .requestTimeout(Duration.ofMinutes(1))
                .progressConsumer(update -> progress.add(update.progress()))
                .build()) {
            assertThat(client.initialize().protocolVersion()).isEqualTo("2025-11-25");
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .hasSameElementsAs(Warehouse.TOOLS);

            var content =
                    client.callTool(sql(Warehouse.WHO_AM_I).build()).content().get(0);
            assertThat(Warehouse.rows(((McpSchema.TextContent) content).text())).isEqualTo(Warehouse.ANAS_ROWS);

            assertThat(client.callTool(sql(Warehouse.SLOW).progressToken("slow").build())
                            .isError())
                    .isNotEqualTo(true);
            await().atMost(Duration.ofMinutes(1)).until(() -> !progress.isEmpty());
        }
    }

    @Test
    void theModernClientListsCallsAndHearsProgress() {
        var transport = HttpClientMcpTransport.builder(warehouse.url())
                .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                        (request, headers, context) -> headers.set("Authorization", bearer())))
                .build();
        var client =
                io.modelcontextprotocol.modern.client.McpClient.sync(transport).build();

        assertThat(client.discover().supportedVersions()).contains("2026-07-28");
        assertThat(client.listTools().list().tools())
                .extracting(tool -> tool.name())
                .hasSameElementsAs(Warehouse.TOOLS);

        var content = client.tool("run_sql")
                .arguments(Map.of("sql", Warehouse.WHO_AM_I))
                .call()
                .content()
                .get(0);
        assertThat(Warehouse.rows(((io.modelcontextprotocol.modern.McpSchema.TextContent) content).text()))
                .isEqualTo(Warehouse.ANAS_ROWS);

        var slow = client.tool("run_sql")
                .arguments(Map.of("sql", Warehouse.SLOW))
                .progress(update -> progress.add(update.progress()))
                .call();
        assertThat(slow.isError()).isNotEqualTo(true);
        assertThat(progress).isNotEmpty();
    }

    private static McpSchema.CallToolRequest.Builder sql(String sql) {
        return McpSchema.CallToolRequest.builder("run_sql").arguments(Map.of("sql", sql));
    }

    private static String bearer() {
        return "Bearer " + warehouse.anasToken();
    }
}
