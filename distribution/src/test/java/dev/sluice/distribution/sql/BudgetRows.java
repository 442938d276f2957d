package dev.sluice.distribution.sql;

import dev.sluice.distribution.admin.RouteRows;
import dev.sluice.distribution.admin.World;
import java.util.List;

public final class BudgetRows implements RouteRows {
    private static final String BUDGET = "{'scanned':'1TB','every':'week'}";

    @Override
    public List<Row> rows() {
        return List.of(
                new Row("GET /me/budgets", "200 200 200 200 200", world -> Attempt.at("/me/budgets")),
                new Row("GET /balances", "200 403 403 403 403", world -> Attempt.at("/balances")),
                new Row(
                        "POST /budgets/{name}/top-ups",
                        "200 403 403 403 403",
                        world -> new Attempt(
                                budget(world) + "/top-ups", "{'for':'user@example.com','amount':'1GB'}", null)));
    }

    private static String budget(World world) {
        return world.created("/budgets/", BUDGET);
    }
}
