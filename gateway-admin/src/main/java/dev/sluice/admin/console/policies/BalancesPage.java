package dev.sluice.admin.console.policies;

import dev.sluice.admin.budgets.BudgetService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.snowflake.SnowflakeService;
import dev.sluice.core.http.Response;
import dev.sluice.policy.budget.Balance;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is used of each budget, beside what Snowflake has reported for the same calls. */
public record BalancesPage(BudgetService budgets, SnowflakeService snowflake) {
    public static final Link HERE = Link.to("policies", "balances");

    public record View(
            Map<Balance, SnowflakeService.Settled> balances,
            @Nullable String next,
            List<String> budgets) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get(HERE.path(), this::show),
                PageRoute.post(HERE.path(), request -> request.submit(this::show, () -> topUp(request))));
    }

    private Response topUp(PageRequest request) {
        Balance after =
                budgets.topUp(request.member(), request.field("budget"), request.field("for"), request.field("amount"));
        return request.done(HERE, "Topped up: " + after.budget().measure().describe(after.left()) + " left.");
    }

    private Response show(PageRequest request) {
        List<Balance> all = budgets.all(request.member());
        Slice<Balance> page = BudgetService.page(all, request.paging());
        List<String> names = all.stream()
                .map(balance -> balance.budget().name())
                .distinct()
                .sorted()
                .toList();
        return request.render("policies/balances.jte", new View(snowflake.settled(page.items()), page.next(), names));
    }
}
