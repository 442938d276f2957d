package dev.sluice.server.wiring;

import dev.sluice.core.call.Screen;
import dev.sluice.core.call.Stage;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.log.Tallies;
import dev.sluice.core.notice.Outbox;
import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.policy.Policies;
import dev.sluice.policy.analyst.AnalystStage;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.ApprovalStage;
import dev.sluice.policy.budget.Balances;
import dev.sluice.policy.budget.BudgetAlerts;
import dev.sluice.policy.budget.BudgetStage;
import dev.sluice.policy.guardrail.FindingsObserver;
import dev.sluice.policy.guardrail.GuardrailScreen;
import dev.sluice.policy.guardrail.GuardrailStage;
import dev.sluice.policy.guardrail.Inspector;
import dev.sluice.policy.limit.LimitStage;
import dev.sluice.policy.repeat.RepeatStage;
import dev.sluice.policy.rule.RuleStage;
import dev.sluice.policy.sql.EstimateStage;
import dev.sluice.policy.sql.SqlSettings;
import dev.sluice.policy.sql.SqlStage;
import dev.sluice.snowflake.analyst.AnalystAnswers;
import dev.sluice.snowflake.api.Explainer;
import dev.sluice.snowflake.api.HistoryCanceller;
import dev.sluice.snowflake.api.SqlApi;
import dev.sluice.snowflake.sql.SnowflakeSqlAnalyzer;
import dev.sluice.store.Store;
import dev.sluice.store.approval.SqlApprovalStore;
import dev.sluice.store.budget.SqlBudgetStore;
import dev.sluice.store.log.SqlTallies;
import java.util.List;
import java.util.function.Supplier;

/** The stages of the call path, in their order. */
final class Policing {
    final ApprovalQueue approvals;
    final Screen screen;
    final Tallies tallies;
    final Balances balances;
    final HistoryCanceller canceller;
    final List<Stage> stages;

    Policing(
            Installation installation,
            Outbox outbox,
            SqlApi sqlApi,
            Outbound outbound,
            FindingsObserver findings,
            Workers workers) {
        Store store = installation.store();
        Supplier<Policies> policies = () -> installation.configuration().policies();
        this.approvals = new ApprovalQueue(
                new SqlApprovalStore(store.database()),
                installation.sealer(),
                outbox,
                installation.registry().publicUrl(),
                installation.clock());
        Inspector inspector = new Inspector(workers.heavy, workers.outbound, outbound, findings);
        this.screen = new GuardrailScreen(() -> policies.get().guardrails(), inspector);
        this.tallies = new SqlTallies(store.database());
        Supplier<SqlSettings> sql = () -> policies.get().sql();
        SqlAnalyzer analyzer = new SnowflakeSqlAnalyzer();
        SqlStage guard = new SqlStage(sql, () -> policies.get().rules(), analyzer, workers.heavy);
        BudgetStage budgets = new BudgetStage(
                () -> policies.get().budgets(),
                sql,
                new BudgetAlerts(outbox, () -> installation.registry().publicUrl(), workers.store),
                installation.clock());
        this.balances = new Balances(
                installation::registry,
                budgets.budgets(),
                tallies,
                new SqlBudgetStore(store.database()),
                store.users(),
                installation.clock());
        this.canceller = new HistoryCanceller(sqlApi);
        this.stages = List.of(
                new LimitStage(() -> policies.get().limits()),
                guard,
                new GuardrailStage(() -> policies.get().guardrails(), inspector),
                new RuleStage(() -> policies.get().rules(), false),
                new AnalystStage(sql, AnalystAnswers::statement, approvals, workers.store),
                new RepeatStage(server -> sql.get().of(server).repeatGuard(), canceller, installation.clock()),
                new EstimateStage(
                        guard,
                        new Explainer(sqlApi, analyzer, workers.heavy),
                        budgets::countsBytesOf,
                        store.revisions(),
                        installation.clock()),
                new RuleStage(() -> policies.get().rules(), true),
                budgets,
                new ApprovalStage(
                        () -> policies.get().approvals(),
                        approvals,
                        installation.tokenDesk().issuers(),
                        tallies,
                        screen,
                        store.revisions(),
                        workers.store));
    }
}
