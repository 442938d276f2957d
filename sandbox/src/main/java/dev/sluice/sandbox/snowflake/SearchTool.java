package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.Warehouse;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cortex Search over the tickets that the role sees, ranked by how many words of the query they hold. */
final class SearchTool implements Tool {
    private static final int DEFAULT_LIMIT = 10;
    private static final int MAX_WORDS = 100;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,38}(\\.\\d{1,38})?");
    private static final Set<String> STOP_WORDS =
            Set.of("", "a", "an", "and", "are", "for", "in", "is", "of", "the", "to", "we");

    private final Warehouse warehouse;
    private final Set<Quirk> quirks;

    SearchTool(Warehouse warehouse, Set<Quirk> quirks) {
        this.warehouse = warehouse;
        this.quirks = quirks;
    }

    @Override
    public ObjectNode call(Caller caller, JsonNode arguments) {
        int limit = arguments.path("limit").asInt(DEFAULT_LIMIT);
        if (limit < 1) {
            throw new Failure("The argument 'limit' must be positive.");
        }
        List<String> columns = arguments.path("columns").isEmpty()
                ? List.of("TICKET_ID", "SUBJECT", "BODY")
                : arguments
                        .path("columns")
                        .valueStream()
                        .map(column -> column.asString(""))
                        .toList();
        var results = new ArrayList<ObjectNode>();
        for (ObjectNode ticket : search(caller, Tool.required(arguments, "query"))) {
            if (results.size() < limit && passes(ticket, arguments.path("filter"))) {
                ObjectNode result = Json.object();
                columns.forEach(column -> result.put(column, cell(ticket, column)));
                results.add(result);
            }
        }
        ObjectNode reply = Json.object("results", results, "request_id", UUID.randomUUID());
        return quirks.contains(Quirk.SEARCH_WITHOUT_CONTENT) ? reply : Tool.text(reply.toString());
    }

    /** Every ticket that matches, the best first. */
    List<ObjectNode> search(Caller caller, String query) {
        Rows rows = warehouse.run(
                caller.user(),
                caller.role(),
                Warehouse.Access.READ,
                "SELECT * FROM PROD.SUPPORT.TICKETS ORDER BY TICKET_ID");
        Set<String> wanted = words(query).limit(MAX_WORDS).collect(Collectors.toSet());
        var byScore = new TreeMap<Long, List<ObjectNode>>(Comparator.reverseOrder());
        for (List<@Nullable String> row : rows.data()) {
            ObjectNode ticket = Json.object();
            for (int i = 0; i < row.size(); i++) {
                ticket.put(rows.columns().get(i).name(), row.get(i));
            }
            long score = words(cell(ticket, "SUBJECT") + " " + cell(ticket, "BODY"))
                    .filter(wanted::contains)
                    .count();
            byScore.computeIfAbsent(score, unused -> new ArrayList<>()).add(ticket);
        }
        byScore.remove(0L);
        return byScore.values().stream().flatMap(List::stream).toList();
    }

    private static Stream<String> words(String text) {
        return Arrays.stream(text.toLowerCase(Locale.ROOT).split("\\W+", -1))
                .filter(word -> !STOP_WORDS.contains(word))
                .distinct();
    }

    private static boolean passes(JsonNode ticket, JsonNode filter) {
        return filter.propertyStream().allMatch(clause -> {
            JsonNode operand = clause.getValue();
            return switch (clause.getKey()) {
                case "@and" -> operand.valueStream().allMatch(part -> passes(ticket, part));
                case "@or" -> operand.valueStream().anyMatch(part -> passes(ticket, part));
                case "@not" -> !passes(ticket, operand);
                default ->
                    operand.propertyStream()
                            .allMatch(test -> holds(
                                    clause.getKey(),
                                    cell(ticket, test.getKey()),
                                    test.getValue().asString("")));
            };
        });
    }

    private static boolean holds(String operator, String cell, String value) {
        boolean numeric =
                NUMBER.matcher(cell).matches() && NUMBER.matcher(value).matches();
        int order = numeric ? new BigDecimal(cell).compareTo(new BigDecimal(value)) : cell.compareTo(value);
        return switch (operator) {
            case "@eq" -> order == 0;
            case "@gte" -> order >= 0;
            case "@lte" -> order <= 0;
            case "@contains" -> cell.contains(value);
            default -> throw new Failure("The filter operator '" + operator + "' is unknown.");
        };
    }

    private static String cell(JsonNode ticket, String column) {
        String name = column.toUpperCase(Locale.ROOT);
        if (!ticket.has(name)) {
            throw new Failure("The column '" + column + "' is not in the search service.");
        }
        return Json.text(ticket, name);
    }
}
