package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.clients.Warehouse;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TypeScriptClientsIT extends Interop {
    @ParameterizedTest
    @CsvSource({"v1, 2025-11-25", "v2-legacy, 2025-11-25", "v2-modern, 2026-07-28"})
    void eachClientListsToolsAndGetsRows(String client, String revision) throws Exception {
        JsonNode seen = query(client, Warehouse.WHO_AM_I);

        assertThat(seen.path("revision").asString()).isEqualTo(revision);
        assertThat(seen.get("tools").values())
                .extracting(tool -> tool.get("name").asString())
                .hasSameElementsAs(Warehouse.TOOLS);
        assertThat(Warehouse.rows(seen.at("/result/content/0/text").asString())).isEqualTo(Warehouse.ANAS_ROWS);
        assertThat(seen.get("errors").values()).isEmpty();
        assertThat(warehouse.lastClient()).isEqualTo(client + "/1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2-legacy", "v2-modern"})
    void eachClientHearsProgress(String client) throws Exception {
        JsonNode seen = query(client, Warehouse.SLOW);

        assertThat(seen.get("progress").valueStream().map(JsonNode::asInt))
                .isNotEmpty()
                .isSorted();
        assertThat(Warehouse.rows(seen.at("/result/content/0/text").asString())).hasSize(1);
    }

    private JsonNode query(String client, String sql) throws Exception {
        return Json.MAPPER.readTree(workstation
                .set("SLUICE_TOKEN", warehouse.anasToken())
                .run(Workstation.onPath("node"), workstation.script("query.mjs"), client, warehouse.url(), sql));
    }
}
