package dev.sluice.snowflake.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlansTest {
    private static final String TOTALS =
            "{\"partitionsTotal\":9,\"partitionsAssigned\":2,\"bytesAssigned\":5000000000}";
    private static final String SCAN = "{\"operation\":\"TableScan\",\"objects\":[\"DB.S.\\\"t.1\\\"\"]}";

    private static String plan(String... operations) {
        return "{\"GlobalStats\":%s,\"Operations\":[[{\"operation\":\"Result\"},%s]]}"
                .formatted(TOTALS, String.join(",", operations));
    }

    private static String limit(long rows) {
        return "{\"operation\":\"Limit\",\"expressions\":[\"rowCount: " + rows + "\"]}";
    }

    @Test
    void readsFiguresTablesAndCartesianJoins() {
        assertThat(Plans.parse(plan("{\"operation\":\"CartesianJoin\"}", SCAN, SCAN)))
                .isEqualTo(new Estimate(
                        5_000_000_000L, 2, 9, Set.of(new TableName(List.of("DB", "S", "t.1"))), true, false));
    }

    @Test
    void onlyABareScanUnderASmallLimitStopsEarly() {
        assertThat(Plans.parse(plan(limit(10), SCAN)).onlyLimitedScan()).isTrue();
        assertThat(List.of(
                        plan(SCAN),
                        plan(limit(1_000_000_000), SCAN),
                        plan(limit(10), "{\"operation\":\"Filter\"}", SCAN)))
                .noneMatch(plan -> Plans.parse(plan).onlyLimitedScan());
    }

    @Test
    void aPlanThatListsNothingStillHasItsFigures() {
        assertThat(List.of("[]", "[[]]", "[[{\"operation\":\"TableScan\",\"objects\":[]}]]"))
                .map(operations -> Plans.parse("{\"GlobalStats\":%s,\"Operations\":%s}".formatted(TOTALS, operations)))
                .containsOnly(new Estimate(5_000_000_000L, 2, 9, Set.of(), false, false));
    }

    @Test
    void aPlanThatCannotBeReadIsNeverFree() {
        String whole = plan(SCAN);
        assertThat(List.of(
                        "",
                        "{}",
                        "<html>",
                        whole.substring(0, whole.length() - 1),
                        whole.replace("bytesAssigned", "bytes"),
                        whole.replace("5000000000", "-1"),
                        whole.replace("5000000000", "\"many\""),
                        whole.replace("5000000000", "9".repeat(30)),
                        whole.replace("Operations", "Steps"),
                        whole.replace("objects", "things"),
                        whole.replace("DB.S", "D B")))
                .allSatisfy(text -> assertThatThrownBy(() -> Plans.parse(text))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("plan cannot be read"));
    }
}
