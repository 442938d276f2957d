package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.clients.Warehouse;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClaudeCodeIT extends Interop {
    private ClaudeCode claude;

    @BeforeEach
    void install() {
        claude = new ClaudeCode(workstation);
    }

    @Test
    void itReportsTheServerAsConnected() throws Exception {
        claude.add(warehouse.url(), warehouse.anasToken());

        assertThat(claude.run("mcp", "list")).containsPattern("warehouse: .* Connected");
    }

    @Test
    void rowsReachTheModel() throws Exception {
        claude.add(warehouse.url(), warehouse.anasToken());
        try (StubModel model = new StubModel(new MessagesApi(), "run_sql", Map.of("sql", Warehouse.WHO_AM_I))) {
            claude.converse(model);

            assertThat(model.toolsOffered()).hasSameElementsAs(Warehouse.TOOLS);
            assertThat(Warehouse.rows(model.toolResult())).isEqualTo(Warehouse.ANAS_ROWS);
            assertThat(warehouse.lastClient()).startsWith("claude-code/");
        }
    }

    @Test
    void theModelOfAUserWhoHasNotConnectedGetsTheLink() throws Exception {
        claude.add(warehouse.url(), warehouse.gateway().token("ben@example.com"));
        try (StubModel model = new StubModel(new MessagesApi(), "connect", Map.of())) {
            claude.converse(model);

            assertThat(model.toolsOffered()).containsExactly("connect");
            assertThat(model.toolResult())
                    .contains(warehouse.gateway().url("/connect/warehouse?for=").toString());
        }
    }
}
