package dev.sluice.distribution.sql;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.sandbox.warehouse.Query;
import java.util.List;

final class Verdicts {
    private Verdicts() {}

    /** {@code ran}, {@code held}, or the reason for a refusal. */
    static String of(Answer answer) {
        if (answer.result().at("/_meta/approval_status").asString("").equals("pending")) {
            return "held";
        }
        return answer.succeeded() ? "ran" : answer.reason();
    }

    static List<String> statements(SnowflakeSandbox snowflake, Query.Via via) {
        return snowflake.queries().stream()
                .filter(query -> query.via() == via)
                .map(Query::text)
                .toList();
    }

    /** Scans 10 GB for each day. */
    static String days(int count) {
        return "select count(*) from prod.sales.web_events where event_date < date '2026-01-01' + " + count;
    }
}
