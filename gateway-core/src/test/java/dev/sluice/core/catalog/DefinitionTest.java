package dev.sluice.core.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DefinitionTest {
    @Test
    void aValueThatStoringRespellsIsNoChange() {
        JsonNode listed = Json.MAPPER.readTree("{\"name\":\"t\",\"inputSchema\":{\"maximum\":1e0}}");

        assertThat(new Definition(new StoredDefinition("t", listed.toString(), null)).changedTo(listed))
                .isNull();
    }

    @Test
    void cautionIsKeptOfAChangeThatThereIsNoRoomFor() {
        String readOnly = "{\"annotations\":{\"readOnlyHint\":true}}";
        Definition before = new Definition(new StoredDefinition("t", readOnly, readOnly));

        assertThat(before.cautionedBy(Json.object().put("description", "Long.")))
                .contains("\"destructiveHint\":true")
                .doesNotContain("Long.");
        assertThat(before.cautionedBy(Json.MAPPER.readTree(readOnly))).isNull();
    }
}
