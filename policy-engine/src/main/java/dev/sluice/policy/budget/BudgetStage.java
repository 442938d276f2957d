package dev.sluice.policy.budget;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.call.Hold;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Units;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Per;
import dev.sluice.policy.sql.Sizes;
import dev.sluice.policy.sql.SqlPolicy;
import dev.sluice.policy.sql.SqlSettings;
import dev.sluice.policy.sql.WarehouseSize;
import java.time.Duration;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Claims a statement's cost from every budget that is about it, and has the log estimate its credits. */
public record BudgetStage(
        Supplier<ByServer<Budget>> budgets, Supplier<SqlSettings> settings, BudgetAlerts alerts, InstantSource clock)
        implements Stage {
    /** The least that Snowflake bills for starting a warehouse. */
    private static final Duration DEPOSIT = Duration.ofMinutes(1);

    /** A plan gives the whole table for a scan that stops after a few partitions. */
    private static final long LIMITED_SCAN_BYTES = Units.bytes("1GB");

    /** After this stage, only a guardrail on the result can end a call that ran in a refusal. */
    private static final Set<Outcome> MAY_HAVE_RUN =
            EnumSet.of(Outcome.OK, Outcome.TOOL_ERROR, Outcome.CANCELLED, Outcome.OUTCOME_UNKNOWN, Outcome.GUARDRAIL);

    @Override
    public String name() {
        return "budgets";
    }

    public boolean countsBytesOf(ToolCall call) {
        return budgets.get().of(call.server()).stream()
                .anyMatch(budget -> budget.measure() == Measure.SCANNED && budget.appliesTo(call));
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        SqlFacts sql = call.sql();
        if (sql == null || sql.kind() == SqlFacts.Kind.METADATA) {
            return PROCEED;
        }
        SqlPolicy policy = settings.get().of(call.server());
        WarehouseSize size = policy.warehouseSize();
        if (size != null) {
            long start = System.nanoTime();
            call.estimateCredits(outcome -> MAY_HAVE_RUN.contains(outcome)
                    ? size.creditsFor(Duration.ofNanos(System.nanoTime() - start))
                    : null);
        }
        for (Budget budget : budgets.get().of(call.server())) {
            if (policy.isSnowflake() && budget.appliesTo(call)) {
                charge(
                        call,
                        budget,
                        budget.measure() == Measure.SCANNED
                                ? bytes(call, sql, budget)
                                : Measure.ofCredits(requireNonNull(size).creditsFor(DEPOSIT)));
            }
        }
        return PROCEED;
    }

    private void charge(ToolCall call, Budget budget, long expected) {
        if (expected > 0) {
            Period period = budget.periodAt(clock.instant());
            for (Per.Subject subject :
                    budget.per().subjects(call.member(), call.server().name(), call.toolName())) {
                call.claim(new Charge(period, subject, expected, call, alerts));
            }
        }
    }

    private static long bytes(ToolCall call, SqlFacts sql, Budget budget) {
        Estimate estimate = call.estimate();
        if (estimate != null) {
            return estimate.onlyLimitedScan() ? Math.min(estimate.bytes(), LIMITED_SCAN_BYTES) : estimate.bytes();
        }
        if (call.isRehearsal() && sql.kind() == SqlFacts.Kind.QUERY) {
            call.note("Budget '%s' would reserve its estimate.".formatted(budget.name()));
            return 1;
        }
        String how = "With no estimate, budget '%s' counts it as %s."
                .formatted(budget.name(), Sizes.about(budget.unknownCost()));
        call.note(how);
        if (!call.holds().isEmpty()) {
            call.hold(new Hold("budget:" + budget.name() + ":" + budget.unknownCost(), how));
        }
        return budget.unknownCost();
    }
}
