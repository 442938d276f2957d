package dev.sluice.core.sql;

import dev.sluice.core.upstream.Target;
import java.util.concurrent.CompletableFuture;

/** Asks the database what a query would scan, as the caller and without running it. Never blocks. */
public interface Estimator {
    /**
     * Fails with {@link ProblemException} if the query does not compile, and with {@link UnknownCostException} if there
     * is no plan for any other reason.
     *
     * @param query of the kind {@link SqlFacts.Kind#QUERY}
     */
    CompletableFuture<Estimate> estimate(Target target, SqlFacts query);
}
