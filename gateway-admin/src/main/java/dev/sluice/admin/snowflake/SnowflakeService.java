package dev.sluice.admin.snowflake;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.log.Actuals;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.policy.budget.Balance;
import dev.sluice.policy.budget.Budget;
import dev.sluice.policy.budget.Period;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Blocks, for as long as Snowflake takes. */
public record SnowflakeService(Supplier<Registry> registry, AccountProbe probe, Actuals actuals) {
    /** What Snowflake has reported so far of the calls that count against a balance. */
    public record Settled(long calls, long bytes, BigDecimal credits) {}

    public List<AccountProbe.Check> doctor(Member member, String server) {
        return probe.examine(member, managed(member, server));
    }

    public Map<String, String> toolTypes(Member member, String server) {
        return probe.toolTypes(managed(member, server))
                .orElseThrow(
                        () -> AdminException.conflict("'%s' has no snowflake.reporting credential.".formatted(server)));
    }

    /** For balances that the member has been given, in their order. */
    public Map<Balance, Settled> settled(List<Balance> balances) {
        Map<Period, List<Actuals.Total>> totals = new HashMap<>();
        Map<Balance, Settled> settled = new LinkedHashMap<>();
        for (Balance balance : balances) {
            List<Actuals.Total> own = totals.computeIfAbsent(balance.period(), this::totals).stream()
                    .filter(total -> counts(total, balance))
                    .toList();
            settled.put(
                    balance,
                    new Settled(
                            own.stream().mapToLong(Actuals.Total::calls).sum(),
                            own.stream().mapToLong(Actuals.Total::bytes).sum(),
                            own.stream().map(Actuals.Total::credits).reduce(BigDecimal.ZERO, BigDecimal::add)));
        }
        return settled;
    }

    private List<Actuals.Total> totals(Period period) {
        return actuals.totals(
                period.start().atStartOfDay(period.budget().zone()).toInstant(),
                period.end().toInstant());
    }

    private static boolean counts(Actuals.Total total, Balance balance) {
        Budget budget = balance.budget();
        Member caller = new Member(new Caller(total.caller(), Set.of(), Scope.MCP, ""), Set.copyOf(total.teams()));
        return budget.reach().includesServer(total.server())
                && budget.reach().includesTool(total.tool())
                && (budget.users() == null || budget.users().include(caller))
                && budget.per().subjects(caller, total.server(), total.tool()).stream()
                        .anyMatch(subject ->
                                subject.key().equals(balance.subject().key()));
    }

    private Server managed(Member member, String name) {
        Server server = new Permissions(registry.get(), member).managedServer(name);
        if (!server.connector().kind().equals("snowflake")) {
            throw AdminException.conflict("'%s' is not a Snowflake server.".formatted(name));
        }
        return server;
    }
}
