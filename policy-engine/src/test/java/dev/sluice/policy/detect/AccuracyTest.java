package dev.sluice.policy.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AccuracyTest {
    private static final List<Detector> KINDS = List.of(Detector.values());
    private static final int ROWS = 10_000;
    private static final int ORDINARY_CELLS = 7;

    @Test
    void precisionAndRecallOnWarehouseRows() {
        Samples samples = new Samples(new Random(6));
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            List<String> row = new ArrayList<>();
            row.add(samples.sensitive(kindOf(i)));
            Stream.generate(samples::ordinary).limit(ORDINARY_CELLS).forEach(row::add);
            row.add(i % 10 == 0 ? samples.fill("#".repeat(16)) : "");
            rows.add(row);
        }

        JsonNode masked = Json.MAPPER.readTree(Samples.maskText(Json.MAPPER.writeValueAsString(rows), Samples.ALL));

        int hits = 0;
        int longIds = 0;
        for (int i = 0; i < ROWS; i++) {
            List<String> row =
                    masked.get(i).valueStream().map(JsonNode::stringValue).toList();
            hits += row.get(0).equals("[" + kindOf(i).kind + "]") ? 1 : 0;
            longIds += row.get(ORDINARY_CELLS + 1).equals("[card]") ? 1 : 0;
            assertThat(row.subList(1, ORDINARY_CELLS + 1)).isEqualTo(rows.get(i).subList(1, ORDINARY_CELLS + 1));
        }
        System.out.printf("%d of %d values masked; %d random 16-digit ids taken for cards%n", hits, ROWS, longIds);
        assertThat((double) hits / ROWS).as("recall").isGreaterThanOrEqualTo(0.999);
        assertThat((double) hits / (hits + longIds)).as("precision").isGreaterThanOrEqualTo(0.99);
    }

    private static Detector kindOf(int row) {
        return KINDS.get(row % KINDS.size());
    }
}
