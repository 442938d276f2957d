package dev.sluice.policy.analyst;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.call.Sequel;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.Case;
import dev.sluice.policy.sql.SqlPolicy;
import dev.sluice.policy.sql.SqlSettings;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a tool with {@code run_sql_with} its sequel, and keeps that sequel to reads. */
public final class AnalystStage implements Stage {
    private final Supplier<SqlSettings> settings;
    private final Function<RawJson, Optional<String>> statements;
    private final ApprovalQueue approvals;
    private final Executor storeWork;

    /** {@code statements} finds the generated statement in a result, which may have none. */
    public AnalystStage(
            Supplier<SqlSettings> settings,
            Function<RawJson, Optional<String>> statements,
            ApprovalQueue approvals,
            Executor storeWork) {
        this.settings = settings;
        this.statements = statements;
        this.approvals = approvals;
        this.storeWork = storeWork;
    }

    @Override
    public String name() {
        return "generated SQL";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        if (call.parent() != null) {
            requireRead(call.sql());
            return PROCEED;
        }
        SqlPolicy policy = settings.get().of(call.server());
        String sqlTool = policy.runSqlWith(call.toolName()).orElse(null);
        if (sqlTool == null) {
            return PROCEED;
        }
        call.course()
                .followWith(result -> statements
                        .apply(result)
                        .map(sql -> new Sequel(
                                sqlTool,
                                RawJson.of(new ObjectText().put(requireNonNull(policy.argumentOf(sqlTool)), sql)))));
        return CompletableFuture.runAsync(
                () -> approvals.heldSequelOf(call).ifPresent(origin -> reuse(call, origin)), storeWork);
    }

    /** Asked again, a model could write another statement, and the approval would never be used. */
    private static void reuse(ToolCall call, Case.Origin origin) {
        call.note("It reused the statement that was held for approval, and did not ask again.");
        call.course().answerFrom(origin.callId(), execution -> completedFuture(RawJson.trusted(origin.result())));
    }

    private static void requireRead(@Nullable SqlFacts sql) {
        if (sql == null || !sql.isRead()) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.POLICY,
                    "Generated SQL runs only if it is plainly a read%s."
                            .formatted(sql == null ? "" : ", and " + sql.concern()),
                    "Ask the question in another way."));
        }
    }
}
