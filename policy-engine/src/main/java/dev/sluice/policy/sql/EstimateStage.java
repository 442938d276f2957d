package dev.sluice.policy.sql;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Hold;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.Estimator;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.TableName;
import dev.sluice.core.sql.UnknownCostException;
import dev.sluice.policy.limit.LimitStage;
import dev.sluice.policy.rule.Rule;
import java.time.InstantSource;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Prices a read before it runs, and applies the table rules to what its plan scans. Unknown cost is never zero. */
public final class EstimateStage implements Stage {
    private static final int LONGEST_TABLE_LIST = 500;

    private final SqlStage guard;
    private final Estimates estimates;
    private final Predicate<ToolCall> budgeted;

    /** {@code budgeted} says whether a budget in bytes is about the call. */
    public EstimateStage(
            SqlStage guard,
            Estimator estimator,
            Predicate<ToolCall> budgeted,
            Revisions revisions,
            InstantSource clock) {
        this.guard = guard;
        this.estimates = new Estimates(guard, estimator, revisions, clock);
        this.budgeted = budgeted;
    }

    @Override
    public String name() {
        return "estimate";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        SqlFacts sql = call.sql();
        if (sql == null) {
            return PROCEED;
        }
        SqlPolicy policy = guard.settings().get().of(call.server());
        // A guardrail may have masked part of it. What is judged and explained must be what is sent.
        return sql.text().equals(policy.statementOf(call))
                ? estimate(call, sql, policy)
                : guard.inspect(call).thenCompose(passed -> estimate(call, requireNonNull(call.sql()), policy));
    }

    private CompletableFuture<Void> estimate(ToolCall call, SqlFacts sql, SqlPolicy policy) {
        if (!policy.isSnowflake() || !sql.isRead()) {
            return PROCEED;
        }
        if (sql.kind() == SqlFacts.Kind.METADATA) {
            call.learn(Estimates.NOTHING);
            return PROCEED;
        }
        // A rule decides for itself what to do without an estimate.
        boolean required = policy.needsEstimate() || budgeted.test(call);
        if (!required && !guard.anyRule(call, Rule::needsEstimate)) {
            return PROCEED;
        }
        if (sql.kind() == SqlFacts.Kind.CHAINED_READS) {
            return unknown(
                    call,
                    policy,
                    required,
                    "a chain of statements cannot be explained safely; send them one at a time");
        }
        if (call.isRehearsal()) {
            return estimates.readsCatalogAlone(sql).thenAccept(free -> rehearse(call, policy, free));
        }
        LimitStage.refuseIfKnownOver(call);
        CompletableFuture<Void> judged = Futures.recover(
                estimates.of(call, sql).thenAccept(estimate -> judge(call, policy, estimate)),
                UnknownCostException.class,
                failure -> unknown(call, policy, required, String.valueOf(failure.getMessage())));
        // A plan that only a report wanted stops nothing, even if the statement does not compile.
        return required || guard.anyRule(call, rule -> rule.needsEstimate() && rule.isEnforced())
                ? judged
                : Futures.recover(judged, ProblemException.class, failure -> PROCEED);
    }

    private static void judge(ToolCall call, SqlPolicy policy, Estimate estimate) {
        call.learn(estimate);
        policy.tables
                .refusal(estimate.tables())
                .ifPresent(
                        why -> SqlStage.refuseTables("The plan shows what the query reads, also through views. ", why));
        if (estimate.onlyLimitedScan()) {
            return;
        }
        if (estimate.bytes() > policy.denyAbove) {
            throw new ProblemException(
                    Problem.refused(
                            Problem.Reason.COST,
                            "%s The limit is %s (sql.deny_above)."
                                    .formatted(describe(estimate), Sizes.about(policy.denyAbove)),
                            "Narrow it: filter on a date or a clustering key, select fewer columns, and give every join a condition."));
        }
        if (estimate.bytes() > policy.approveAbove) {
            call.hold(new Hold(
                    holdKey(estimate),
                    "%s That is above %s (sql.approve_above)."
                            .formatted(describe(estimate), Sizes.about(policy.approveAbove))));
        }
    }

    private static CompletableFuture<Void> unknown(ToolCall call, SqlPolicy policy, boolean required, String why) {
        if (required) {

            call.hold(new Hold(
                    "cost:unknown",
                    "The cost of the query is unknown, because %s.%s".formatted(why, policy.viewsUnseen())));
        }
        return PROCEED;
    }

    private static void rehearse(ToolCall call, SqlPolicy policy, boolean free) {
        if (free) {
            call.learn(Estimates.NOTHING);
            return;
        }
        call.note("A real call would ask Snowflake for a plan first, and be held if there is none.");
        if (policy.approveAbove != SqlPolicy.NEVER) {
            call.note("It would be held above %s.".formatted(Sizes.about(policy.approveAbove)));
        }
        if (policy.denyAbove != SqlPolicy.NEVER) {
            call.note("It would be refused above %s.".formatted(Sizes.about(policy.denyAbove)));
        }
    }

    /** Tables grow between an approval and its use, so only the size's power of two counts: a doubling always shows. */
    private static String holdKey(Estimate estimate) {
        return "cost:%d:%b:%s"
                .formatted(
                        Long.highestOneBit(estimate.bytes()),
                        estimate.cartesianJoin(),
                        Digests.sha256(tables(estimate)));
    }

    private static String describe(Estimate estimate) {
        return String.format(
                Locale.ROOT,
                "The query would scan up to %s, in %,d of %,d partitions%s%s.",
                Sizes.about(estimate.bytes()),
                estimate.partitions(),
                estimate.partitionsTotal(),
                estimate.tables().isEmpty() ? "" : " of " + Excerpt.of(tables(estimate), LONGEST_TABLE_LIST),
                estimate.cartesianJoin() ? ", and has a cartesian join" : "");
    }

    private static String tables(Estimate estimate) {
        return estimate.tables().stream().map(TableName::toString).sorted().collect(Collectors.joining(", "));
    }
}
