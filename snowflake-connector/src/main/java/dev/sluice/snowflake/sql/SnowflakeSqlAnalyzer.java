package dev.sluice.snowflake.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlStructure;

/** Snowflake's dialect. It keeps no state, so one serves every thread. */
public final class SnowflakeSqlAnalyzer implements SqlAnalyzer {
    private static final int MOST_BYTES_PER_CHAR = 3;

    @Override
    public SqlFacts classify(String sql, int maxBytes, int maxDepth) {
        if (sql.length() > maxBytes
                || (sql.length() > maxBytes / MOST_BYTES_PER_CHAR && sql.getBytes(UTF_8).length > maxBytes)) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.POLICY,
                    "The SQL is over the size limit of %d bytes (max.sql).".formatted(maxBytes),
                    "Send a shorter statement."));
        }
        return new Classifier(sql, maxDepth).classify();
    }

    @Override
    public SqlStructure structure(SqlFacts statement) {
        Findings findings = new Findings();
        try {
            Statements.walk(new Lexer(statement.text()), findings);
        } catch (Unreadable unreadable) {
            findings.opaque(unreadable.clause(), "Correct that and send it again.");
        }
        return findings.structure();
    }
}
