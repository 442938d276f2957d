package dev.sluice.sandbox.warehouse;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stands in for the table function {@code INFORMATION_SCHEMA.QUERY_HISTORY} by writing its rows into the statement. */
final class QueryHistory {
    private static final int DEFAULT_LIMIT = 100;
    private static final Pattern CALL = Pattern.compile(
            "(?i)TABLE\\s*\\(\\s*(?:(?:\\w+|\"[^\"]+\")\\.)?INFORMATION_SCHEMA\\.QUERY_HISTORY(?:_BY_USER)?\\s*"
                    + "\\(((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))*+)\\)\\s*\\)");
    private static final Pattern LIMIT = Pattern.compile("(?i)RESULT_LIMIT\\s*=>\\s*([1-9]\\d{0,4})");
    private static final Pattern LEADING_COMMENTS = Pattern.compile("(?s)^(?:\\s++|(?:--|//)[^\n]*+|/\\*.*?\\*/)*+");

    private QueryHistory() {}

    static boolean isReadBy(String sql) {
        return CALL.matcher(sql).find();
    }

    /** The queries are the user's own, oldest first, and include the one that asks. */
    static String expand(String sql, List<Query> queries) {
        return CALL.matcher(sql).replaceAll(call -> {
            Matcher limit = LIMIT.matcher(call.group(1));
            int count = limit.find() ? Integer.parseInt(limit.group(1)) : DEFAULT_LIMIT;
            String rows = queries.stream()
                    .skip(Math.max(0, queries.size() - count))
                    .map(QueryHistory::row)
                    .collect(Collectors.joining(", "));
            return Matcher.quoteReplacement("(FROM (VALUES " + rows + ") AS history(QUERY_ID, QUERY_TEXT, USER_NAME,"
                    + " ROLE_NAME, EXECUTION_STATUS, START_TIME, END_TIME))");
        });
    }

    private static String row(Query query) {
        return "(%s, %s, %s, '%s', '%s', %s, %s)"
                .formatted(
                        SqlText.literal(query.id()),
                        SqlText.literal(LEADING_COMMENTS.matcher(query.text()).replaceFirst("")),
                        SqlText.literal(query.user()),
                        query.role(),
                        switch (query.status()) {
                            case RUNNING -> "RUNNING";
                            case SUCCESS -> "SUCCESS";
                            case FAILED, CANCELLED -> "FAILED_WITH_ERROR";
                        },
                        time(query.startedAt()),
                        time(query.endedAt()));
    }

    private static String time(@Nullable Instant instant) {
        return (instant == null ? "NULL" : "'" + instant + "'") + "::TIMESTAMPTZ";
    }
}
