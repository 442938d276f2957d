package dev.sluice.snowflake.api;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.Estimator;
import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.UnknownCostException;
import dev.sluice.core.upstream.Target;
import dev.sluice.snowflake.sql.Plans;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import tools.jackson.databind.JsonNode;

/** Estimates with {@code EXPLAIN USING JSON}, which compiles a query and needs no warehouse. */
public final class Explainer implements Estimator {
    private static final int SQL_ERROR = 422;
    private static final String NO_CURRENT_DATABASE = "090105";
    private static final String NO_CURRENT_SCHEMA = "090106";

    /** Each try reads the whole statement. */
    private static final int SEMICOLONS_TRIED = 8;

    private final SqlApi api;
    private final SqlAnalyzer analyzer;
    private final Executor heavyWork;

    public Explainer(SqlApi api, SqlAnalyzer analyzer, Executor heavyWork) {
        this.api = api;
        this.analyzer = analyzer;
        this.heavyWork = heavyWork;
    }

    @Override
    public CompletableFuture<Estimate> estimate(Target target, SqlFacts query) {
        if (query.kind() != SqlFacts.Kind.QUERY) {
            throw new IllegalArgumentException("EXPLAIN could run what follows the first statement");
        }
        if (Plans.runsByTheClock(query)) {
            return failedFuture(
                    new UnknownCostException("no plan prices the time that GENERATOR's TIMELIMIT runs for"));
        }
        String text = query.text();
        CompletableFuture<String> body = text.indexOf(';') < 0
                ? completedFuture(text)
                : CompletableFuture.supplyAsync(() -> withoutTerminator(text), heavyWork);
        return Futures.branch(
                body.thenCompose(sql -> api.query(target, "EXPLAIN USING JSON " + sql, List.of())),
                rows -> completedFuture(read(rows)),
                cause -> failedFuture(explain(cause)));
    }

    /** Snowflake may count a comment after the final semicolon as a second statement. */
    private String withoutTerminator(String sql) {
        String body = sql;
        int at = sql.length();
        for (int tries = 0; tries < SEMICOLONS_TRIED && (at = sql.lastIndexOf(';', at - 1)) > 0; tries++) {
            String before = sql.substring(0, at);
            // Inside a string or a block comment the first is unterminated; inside a line comment both are queries.
            if (isQuery(before) && !isQuery(before + ";SELECT 1")) {
                body = before;
            }
        }
        return body;
    }

    private boolean isQuery(String sql) {
        return analyzer.classify(sql, Integer.MAX_VALUE, Integer.MAX_VALUE).kind() == SqlFacts.Kind.QUERY;
    }

    private static Estimate read(JsonNode rows) {
        try {
            return Plans.parse(rows.path(0).path(0).asString(""));
        } catch (IllegalArgumentException e) {
            throw new UnknownCostException(String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    private static Throwable explain(Throwable cause) {
        if (cause instanceof ProblemException renewal) {
            return new UnknownCostException(renewal.problem().cause().replaceFirst("\\.$", ""));
        }
        if (!(cause instanceof SqlApiException failure)) {
            return cause;
        }
        Rejection rejection = failure.rejection();
        if (rejection == null || rejection.status() != SQL_ERROR) {
            return new UnknownCostException(String.valueOf(failure.getMessage()));
        }
        if (!isCompileError(rejection, failure.sqlState())) {
            // The message may quote the statement, and an approver would take the requester's words for Sluice's.
            return new UnknownCostException(("Snowflake could not plan it: SQL error " + rejection.code()).strip());
        }
        return new ProblemException(Problem.upstream(
                "Snowflake could not compile the statement" + rejection.quoted(),
                "Correct it, and qualify every name in full, as DATABASE.SCHEMA.TABLE: the estimate may not have the"
                        + " tool's default database and schema."));
    }

    /** Some objects can be read but not explained, which is no fault of the statement's. */
    private static boolean isCompileError(Rejection rejection, String sqlState) {
        return !rejection.message().contains("EXPLAIN command has insufficient privilege")
                && (rejection.message().contains("SQL compilation error")
                        || sqlState.startsWith("42")
                        || rejection.code().equals(NO_CURRENT_DATABASE)
                        || rejection.code().equals(NO_CURRENT_SCHEMA));
    }
}
