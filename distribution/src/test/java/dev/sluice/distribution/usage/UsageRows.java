package dev.sluice.distribution.usage;

import dev.sluice.distribution.admin.RouteRows;
import java.util.List;

public final class UsageRows implements RouteRows {
    private static final String ALL = "200 200 200 200 200";

    @Override
    public List<Row> rows() {
        return List.of(
                new Row("GET /usage", ALL, world -> Attempt.at("/usage")),
                new Row(
                        "GET /usage",
                        "200 200 403 403 403",
                        world -> Attempt.at("/usage?server=filed&user=other@example.com")),
                new Row("GET /usage/report", ALL, world -> Attempt.at("/usage/report")));
    }
}
