package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.clients.Warehouse;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CodexIT extends Interop {
    @Test
    void rowsReachTheModel() throws Exception {
        Codex codex = new Codex(workstation);
        codex.add(warehouse.url(), warehouse.anasToken());
        try (StubModel model = new StubModel(new ResponsesApi(), "run_sql", Map.of("sql", Warehouse.WHO_AM_I))) {
            codex.converse(model);

            assertThat(model.toolsOffered()).hasSameElementsAs(Warehouse.TOOLS);
            assertThat(Warehouse.rows(model.toolResult())).isEqualTo(Warehouse.ANAS_ROWS);
            assertThat(warehouse.lastClient()).startsWith("codex");
        }
    }
}
