package dev.sluice.benchmarks;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/**
 * An SQL tool's result as Snowflake shapes it: JSON inside a JSON string, so every quote is escaped.
 *
 * @param rest all that follows the query id, to the end of the string
 */
record ResultSet(String rest) {
    static final String OPENING = "{\"content\":[{\"type\":\"text\",\"text\":\"{\\\"query_id\\\":\\\"";
    static final String CLOSING = "}],\"isError\":false}";

    private static final List<String> COLUMNS = List.of("ORDER_ID", "NAME", "EMAIL", "ORDERED_ON", "AMOUNT");
    private static final List<String> NAMES =
            List.of("Ada Okafor", "Bo Lindqvist", "Chen Wei", "Dolores Ruiz", "Eli Roy");

    static ResultSet ofAbout(int bytes) {
        Random random = new Random(bytes);
        String columns = COLUMNS.stream()
                .map("{\"name\":\"%s\",\"type\":\"text\"}"::formatted)
                .collect(Collectors.joining(","));
        String head =
                escape("\",\"result_set\":{\"resultSetMetaData\":{\"format\":\"jsonv2\",\"rowType\":[%s]},\"data\":["
                        .formatted(columns));
        StringJoiner rest = new StringJoiner(",", head, "]}}\"");
        while (OPENING.length() + rest.length() < bytes - 100) {
            rest.add(escape(order(random)));
        }
        return new ResultSet(rest.toString());
    }

    static String queryId(long number) {
        return "01b2c3d4-0000-a1b2-0000-" + HexFormat.of().toHexDigits(number, 12);
    }

    private static String order(Random random) {
        return JsonMapper.shared()
                .writeValueAsString(List.of(
                        String.valueOf(random.nextInt(10_000_000)),
                        NAMES.get(random.nextInt(NAMES.size())),
                        "customer%d@example.com".formatted(random.nextInt(100_000)),
                        LocalDate.ofEpochDay(20_000L + random.nextInt(700)).toString(),
                        BigDecimal.valueOf(random.nextInt(1_000_000), 2).toString()));
    }

    private static String escape(String json) {
        return json.replace("\"", "\\\"");
    }
}
