package dev.sluice.distribution.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Cursor itself is not run: this follows its users' public logs. Its first id is 0, it has declared booleans where
 * capabilities belong, and it may ask for lists that the server never offered.
 */
class CursorHandshakeTest {
    private static Warehouse warehouse;

    @BeforeAll
    static void start(@TempDir Path directory) {
        warehouse = Warehouse.start(directory);
    }

    @AfterAll
    static void stop() {
        warehouse.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-06-18 | {"tools":true,"prompts":false,"resources":true,"logging":false,"elicitation":{},"roots":{"listChanged":false}}
            2025-11-25 | {"roots":{"listChanged":false},"extensions":{"io.modelcontextprotocol/ui":{}}}
            """)
    void cursorConnectsListsAndCalls(String revision, String capabilities) throws Exception {
        McpClient cursor = new McpClient(warehouse.url(), warehouse.anasToken())
                .with("User-Agent", "node")
                .with("Sec-Fetch-Mode", "cors");

        Answer hello = cursor.post("""
                {"method":"initialize","params":{"protocolVersion":"%s","capabilities":%s,
                 "clientInfo":{"name":"cursor-vscode","version":"1.0.0"}},"jsonrpc":"2.0","id":0}""".formatted(revision, capabilities));
        assertThat(hello.messages().get(0).get("id").toString()).isEqualTo("0");
        assertThat(hello.result().path("protocolVersion").asString()).isEqualTo(revision);

        McpClient session =
                cursor.with("Mcp-Session-Id", hello.header("Mcp-Session-Id")).with("MCP-Protocol-Version", revision);
        assertThat(session.post("{\"method\":\"notifications/initialized\",\"jsonrpc\":\"2.0\"}")
                        .status())
                .isEqualTo(202);
        assertThat(statusOfStream(session))
                .as("a stream, or the refusal that clients expect")
                .isIn(200, 405);

        assertThat(ask(session, 1, "tools/list").result().get("tools").values())
                .extracting(tool -> tool.get("name").asString())
                .hasSameElementsAs(Warehouse.TOOLS);
        assertThat(ask(session, 2, "prompts/list").status())
                .as("a 404 would end the session")
                .isEqualTo(200);
        assertThat(ask(session, 3, "resources/list").status()).isEqualTo(200);
        assertThat(session.sql(Warehouse.WHO_AM_I).rows()).isEqualTo(Warehouse.ANAS_ROWS);
        assertThat(warehouse.lastClient()).isEqualTo("cursor-vscode/1.0.0");
    }

    private static Answer ask(McpClient session, int id, String method) {
        return session.post("{\"method\":\"%s\",\"jsonrpc\":\"2.0\",\"id\":%d}".formatted(method, id));
    }

    private static int statusOfStream(McpClient session) throws Exception {
        HttpResponse<InputStream> response = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(
                        session.raw("")
                                .setHeader("Accept", "text/event-stream")
                                .GET()
                                .build(),
                        HttpResponse.BodyHandlers.ofInputStream());
        response.body().close();
        return response.statusCode();
    }
}
