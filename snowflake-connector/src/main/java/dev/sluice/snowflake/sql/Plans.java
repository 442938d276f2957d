package dev.sluice.snowflake.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the answer to {@code EXPLAIN USING JSON}. */
public final class Plans {
    /** Anything else, a filter included, may have to see every row before the limit is reached. */
    private static final List<String> LIMITED_SCAN = List.of("Limit", "Result", "TableScan");

    private static final Pattern MILLIONS_OR_ALL = Pattern.compile("\\d{7}|(?i:null)");

    private Plans() {}

    /**
     * Never takes a missing figure for zero.
     *
     * @throws IllegalArgumentException if the text is not a whole plan
     */
    public static Estimate parse(String explainJson) {
        JsonNode plan = Json.readOrMissing(explainJson.getBytes(UTF_8));
        JsonNode totals = plan.path("GlobalStats");
        long bytes = figure(totals, "bytesAssigned");
        List<JsonNode> operations = new ArrayList<>();
        for (JsonNode step : list(plan.path("Operations"))) {
            list(step).forEach(operations::add);
        }
        List<String> kinds = operations.stream()
                .map(operation -> text(operation.path("operation")))
                .sorted()
                .toList();
        return new Estimate(
                bytes,
                figure(totals, "partitionsAssigned"),
                figure(totals, "partitionsTotal"),
                tables(operations),
                kinds.contains("CartesianJoin"),
                kinds.equals(LIMITED_SCAN) && operations.stream().noneMatch(Plans::limitsLittle));
    }

    /** Whether the query has a {@code GENERATOR(TIMELIMIT => n)}, which keeps a warehouse busy and scans nothing. */
    public static boolean runsByTheClock(SqlFacts query) {
        if (!query.text().toUpperCase(Locale.ROOT).contains(Keyword.TIMELIMIT.name())) {
            return false;
        }
        Lexer lexer = new Lexer(query.text());
        boolean generates = false;
        Keyword previous = Keyword.NONE;
        while (lexer.next() != Token.END) {
            if (generates && previous == Keyword.TIMELIMIT && lexer.text().equals("=")) {
                return true;
            }
            previous = lexer.word();
            generates |= previous == Keyword.GENERATOR || previous == Keyword.IDENTIFIER;
        }
        return false;
    }

    private static Set<TableName> tables(List<JsonNode> operations) {
        Set<TableName> tables = new LinkedHashSet<>();
        for (JsonNode operation : operations) {
            if (operation.has("objects") || text(operation.path("operation")).equals("TableScan")) {
                for (JsonNode object : list(operation.path("objects"))) {
                    TableName name = TableName.parse(text(object));
                    if (name == null) {
                        throw unreadable("it scans something that is not named as a table is");
                    }
                    tables.add(name);
                }
            }
        }
        return Collections.unmodifiableSet(tables);
    }

    /** {@code LIMIT 1000000000000} is a whole scan by another name, and so is such an OFFSET. */
    private static boolean limitsLittle(JsonNode operation) {
        return text(operation.path("operation")).equals("Limit")
                && MILLIONS_OR_ALL
                        .matcher(operation.path("expressions").toString())
                        .find();
    }

    private static long figure(JsonNode totals, String name) {
        JsonNode value = totals.path(name);
        if (!value.isIntegralNumber() || !value.canConvertToLong() || value.longValue() < 0) {
            throw unreadable("it gives no count for GlobalStats." + name);
        }
        return value.longValue();
    }

    private static JsonNode list(JsonNode node) {
        if (!node.isArray()) {
            throw unreadable("a list of operations or objects is missing");
        }
        return node;
    }

    private static String text(JsonNode node) {
        if (!node.isString()) {
            throw unreadable("an operation or object has no name");
        }
        return node.stringValue();
    }

    private static IllegalArgumentException unreadable(String why) {
        return new IllegalArgumentException("Snowflake's plan cannot be read: " + why + ".");
    }
}
