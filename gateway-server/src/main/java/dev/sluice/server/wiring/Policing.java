package dev.sluice.server.wiring;

import dev.sluice.core.call.Screen;
import dev.sluice.core.call.Stage;
import dev.sluice.core.log.Tallies;
import dev.sluice.core.notice.Outbox;
import dev.sluice.policy.Policies;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.ApprovalStage;
import dev.sluice.policy.limit.LimitStage;
import dev.sluice.policy.rule.RuleStage;
import dev.sluice.store.Store;
import dev.sluice.store.approval.SqlApprovalStore;
import dev.sluice.store.log.SqlTallies;
import java.util.List;
import java.util.function.Supplier;

/** The stages of the call path, in their order. */
final class Policing {
    final ApprovalQueue approvals;
    final Screen screen;
    final Tallies tallies;
    final List<Stage> stages;

    Policing(Installation installation, Outbox outbox, Workers workers) {
        Store store = installation.store();
        Supplier<Policies> policies = () -> installation.configuration().policies();
        this.approvals = new ApprovalQueue(
                new SqlApprovalStore(store.database()),
                installation.sealer(),
                outbox,
                installation.registry().publicUrl(),
                installation.clock());
        this.screen = new SecretScreen();
        this.tallies = new SqlTallies(store.database());
        this.stages = List.of(
                new LimitStage(() -> policies.get().limits()),
                new RuleStage(() -> policies.get().rules(), false),
                new RuleStage(() -> policies.get().rules(), true),
                new ApprovalStage(
                        () -> policies.get().approvals(),
                        approvals,
                        installation.tokenDesk().issuers()::of,
                        tallies,
                        screen,
                        store.revisions(),
                        workers.store));
    }
}
