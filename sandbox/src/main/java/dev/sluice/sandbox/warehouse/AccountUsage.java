package dev.sluice.sandbox.warehouse;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Stands in for two views of {@code SNOWFLAKE.ACCOUNT_USAGE}. A statement scans 1 KB for each character and costs 0.0025 credits. */
final class AccountUsage {
    private static final Pattern VIEW = Pattern.compile("(?i)SNOWFLAKE\\.ACCOUNT_USAGE\\.QUERY(_ATTRIBUTION)?_HISTORY");

    private AccountUsage() {}

    /** Only GOVERNANCE may read them. For other roles the names stay, and are not found. */
    static String expand(String sql, Role role, Supplier<List<Query>> queries) {
        return role != Role.GOVERNANCE
                ? sql
                : VIEW.matcher(sql)
                        .replaceAll(view -> Matcher.quoteReplacement(
                                "(SELECT QUERY_ID, START_TIME, %s FROM (VALUES %s) AS usage(QUERY_ID, START_TIME, BYTES_SCANNED))"
                                        .formatted(
                                                view.group(1) == null
                                                        ? "BYTES_SCANNED"
                                                        : "0.0025 AS CREDITS_ATTRIBUTED_COMPUTE, NULL::DECIMAL AS CREDITS_USED_QUERY_ACCELERATION",
                                                queries.get().stream()
                                                        .map(AccountUsage::row)
                                                        .collect(Collectors.joining(", ")))));
    }

    private static String row(Query query) {
        return "('%s', '%s'::TIMESTAMPTZ, %d)"
                .formatted(query.id(), query.startedAt(), 1_000L * query.text().length());
    }
}
