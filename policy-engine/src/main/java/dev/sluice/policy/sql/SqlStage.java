package dev.sluice.policy.sql;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.call.Hold;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlStructure;
import dev.sluice.policy.rule.Rule;
import dev.sluice.policy.scope.ByServer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The SQL guard: lets through what is plainly a read of permitted tables, and treats all else as a write. */
public record SqlStage(
        Supplier<SqlSettings> settings, Supplier<ByServer<Rule>> rules, SqlAnalyzer analyzer, Executor heavyWork)
        implements Stage {
    /** Reading this much costs about what handing it to another thread would. */
    private static final int INLINE_CHARACTERS = 4_096;

    @Override
    public String name() {
        return "SQL guard";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        SqlSettings current = settings.get();
        SqlPolicy policy = current.of(call.server());
        String statement = policy.statementOf(call);
        if (statement == null) {
            return PROCEED;
        }
        SqlFacts sql = analyzer.classify(statement, current.maxBytes(), current.maxDepth());
        call.learn(sql);
        if (!sql.isRead()) {
            onWrite(call, sql, policy);
        }
        if (policy.tables.isEmpty() && !anyRule(call, Rule::needsStructure)) {
            return PROCEED;
        }
        return structure(sql).thenAccept(structure -> {
            call.learn(structure);
            policy.tables.refusal(structure).ifPresent(why -> refuseTables("", why));
        });
    }

    CompletableFuture<SqlStructure> structure(SqlFacts sql) {
        return sql.text().length() <= INLINE_CHARACTERS
                ? completedFuture(analyzer.structure(sql))
                : CompletableFuture.supplyAsync(() -> analyzer.structure(sql), heavyWork);
    }

    boolean anyRule(ToolCall call, Predicate<Rule> test) {
        for (Rule rule : rules.get().of(call.server())) {
            if (test.test(rule) && rule.reach().includesTool(call.toolName())) {
                return true;
            }
        }
        return false;
    }

    /** The rules' first sentence is the cause, and the rest is what to do about it. */
    static void refuseTables(String preface, String why) {
        int end = why.lastIndexOf(". ") + 1;
        throw new ProblemException(Problem.refused(
                Problem.Reason.POLICY,
                preface + (end == 0 ? why : why.substring(0, end)),
                end == 0 ? "Write it as one plain query." : why.substring(end + 1)));
    }

    private static void onWrite(ToolCall call, SqlFacts sql, SqlPolicy policy) {
        String concern = "The SQL is not plainly one read: %s.".formatted(sql.concern());
        if (policy.writes == SqlPolicy.Writes.DENY) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.POLICY,
                    concern + " This server allows only reads (sql.writes).",
                    "Send one SELECT, SHOW or DESCRIBE statement."));
        }
        Hold hold = new Hold("sql:write", concern + policy.viewsUnseen());
        if (policy.writes == SqlPolicy.Writes.APPROVE && !call.holds().contains(hold)) {
            call.hold(hold);
        }
    }
}
