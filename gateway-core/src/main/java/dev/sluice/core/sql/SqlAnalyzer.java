package dev.sluice.core.sql;

/** Reads statements without running or altering them. */
public interface SqlAnalyzer {
    /**
     * Takes microseconds for ordinary text, and linear time for any.
     *
     * @throws ProblemException if the text is over a limit of size or nesting
     */
    SqlFacts classify(String sql, int maxBytes, int maxDepth);

    /** Takes linear time, a few times that of classifying. Asked only when a rule needs it. */
    SqlStructure structure(SqlFacts statement);
}
