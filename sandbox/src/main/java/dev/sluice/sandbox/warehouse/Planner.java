package dev.sluice.sandbox.warehouse;

import static java.util.Objects.requireNonNull;

import dev.sluice.sandbox.http.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns DuckDB's plan for one query into Snowflake's, with the sizes that the tables have on paper. */
final class Planner {
    private static final int DAYS = 365;
    private static final long SMALL_TABLE_BYTES = 1_000_000;
    private static final Pattern INFORMATION_SCHEMA = Pattern.compile("(?i)\\bINFORMATION_SCHEMA\\s*\\.");
    private static final Map<String, Daily> PARTITIONED = Map.of(
            "PROD.SALES.WEB_EVENTS", new Daily("EVENT_DATE", 600, 10_000_000_000L),
            "PROD.SALES.ORDERS", new Daily("ORDER_DATE", 1, 1_000_000));

    /** What a table holds for each day of 2026. */
    private record Daily(String column, int partitions, long bytes) {}

    private final Warehouse warehouse;
    private final Query query;
    private final List<ObjectNode> operations = new ArrayList<>();

    Planner(Warehouse warehouse, Query query) {
        this.warehouse = warehouse;
        this.query = query;
    }

    String plan(String sql) {
        if (INFORMATION_SCHEMA.matcher(SqlText.bare(sql)).find()) {
            throw SqlFailure.compilation("EXPLAIN command has insufficient privilege on object INFORMATION_SCHEMA");
        }
        operations.add(Json.object("id", 0, "operation", "Result"));
        Json.parse(lastCell("EXPLAIN (FORMAT JSON) " + sql)).forEach(root -> visit(root, 0));
        ObjectNode totals = Json.object();
        for (String figure : List.of("partitionsTotal", "partitionsAssigned", "bytesAssigned")) {
            totals.put(
                    figure,
                    operations.stream()
                            .mapToLong(step -> step.path(figure).asLong(0))
                            .sum());
        }
        return Json.object("GlobalStats", totals, "Operations", List.of(operations))
                .toString();
    }

    private void visit(JsonNode node, int parent) {
        JsonNode details = node.path("extra_info");
        String name = Json.text(node, "name");
        int id = parent;
        if (details.has("Table")) {
            scan(details, parent);
        } else if (!name.equals("PROJECTION")) {
            id = operations.size();
            ObjectNode operation = add(operation(name), parent);
            if (details.has("Limit")) {
                operation.putArray("expressions").add("rowCount: " + Json.text(details, "Limit"));
            }
        }
        for (JsonNode child : node.path("children")) {
            visit(child, id);
        }
    }

    private void scan(JsonNode details, int parent) {
        String table = Json.text(details, "Table").toUpperCase(Locale.ROOT);
        JsonNode written = details.path("Filters");
        List<String> filters = (written.isString() ? Stream.of(written) : written.valueStream())
                .map(filter -> filter.asString().replace("optional: ", ""))
                .filter(filter -> !filter.contains("Dynamic Filter"))
                .toList();
        int above =
                filters.isEmpty() ? parent : add("Filter", parent).path("id").intValue();
        Daily daily = PARTITIONED.get(table);
        long days = daily == null ? 1 : daysRead(daily.column(), filters);
        ObjectNode scan = add("TableScan", above)
                .put("partitionsAssigned", daily == null ? 1 : days * daily.partitions())
                .put("partitionsTotal", daily == null ? 1 : DAYS * daily.partitions())
                .put("bytesAssigned", daily == null ? SMALL_TABLE_BYTES : days * daily.bytes());
        scan.putArray("objects").add(table);
    }

    private long daysRead(String column, List<String> filters) {
        String condition = filters.stream()
                .filter(filter -> filter.toUpperCase(Locale.ROOT).contains(column))
                .collect(Collectors.joining(") AND (", "(", ")"));
        try {
            return Long.parseLong(lastCell(
                    "SELECT count(*) FROM (SELECT DATE '2026-01-01' + range::INTEGER AS %s FROM range(%d)) WHERE %s"
                            .formatted(column, DAYS, condition)));
        } catch (SqlFailure notOnTheDateAlone) {
            return DAYS;
        }
    }

    private static String operation(String name) {
        return switch (name) {
            case "LIMIT", "STREAMING_LIMIT" -> "Limit";
            case "CROSS_PRODUCT", "NESTED_LOOP_JOIN", "BLOCKWISE_NL_JOIN", "PIECEWISE_MERGE_JOIN" -> "CartesianJoin";
            case "HASH_JOIN" -> "InnerJoin";
            case "FILTER" -> "Filter";
            case "ORDER_BY" -> "Sort";
            case "TOP_N" -> "SortWithLimit";
            case "UNGROUPED_AGGREGATE", "HASH_GROUP_BY", "PERFECT_HASH_GROUP_BY" -> "Aggregate";
            default -> "Generator";
        };
    }

    private ObjectNode add(String operation, int parent) {
        ObjectNode added =
                Json.object("id", operations.size(), "parentOperators", List.of(parent), "operation", operation);
        operations.add(added);
        return added;
    }

    private String lastCell(String sql) {
        List<@Nullable String> row = warehouse
                .run(query.user(), query.role(), Warehouse.Access.READ, sql)
                .data()
                .get(0);
        return requireNonNull(row.get(row.size() - 1));
    }
}
