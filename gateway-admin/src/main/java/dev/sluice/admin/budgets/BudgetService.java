package dev.sluice.admin.budgets;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.budget.Balance;
import dev.sluice.policy.budget.Balances;
import dev.sluice.policy.budget.Budget;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Anybody sees the budgets that their own calls count against. Admins see all, and top them up. */
public record BudgetService(Supplier<Registry> registry, Balances balances, ActivityLog activity) {
    public List<Balance> mine(Member member) {
        return balances.of(
                member,
                registry.get().servers().values().stream()
                        .filter(server -> registry.get().reaches(member, server))
                        .toList());
    }

    public List<Balance> all(Member member) {
        new Permissions(registry.get(), member).requireAdmin();
        return balances.all();
    }

    /** The amount is written as the budget's own is. */
    public Balance topUp(Member member, String name, String whose, String amount) {
        new Permissions(registry.get(), member).requireAdmin();
        Budget budget = balances.budget(name).orElseThrow(() -> AdminException.notFound("budget", name));
        long added = valid("amount", () -> budget.measure().parse(amount));
        return activity.logged(
                Actor.of(member),
                () -> valid("for", () -> balances.topUp(budget, whose, added)),
                after -> new Activity(
                        "budget.top_up",
                        name,
                        null,
                        allowance(after, after.allowed() - added),
                        allowance(after, after.allowed())));
    }

    public static Slice<Balance> page(List<Balance> balances, Paging paging) {
        return paging.byKey(balances, balance -> balance.budget().name() + " " + Balances.whose(balance));
    }

    private static JsonNode allowance(Balance balance, long allowed) {
        return Json.object()
                .put("for", Balances.whose(balance))
                .put("allowed", balance.budget().measure().value(allowed));
    }

    private static <T> T valid(String field, Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid(field + ": " + e.getMessage());
        }
    }
}
