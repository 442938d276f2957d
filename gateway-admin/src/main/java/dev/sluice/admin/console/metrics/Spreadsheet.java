package dev.sluice.admin.console.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.http.Response;
import dev.sluice.core.problem.Excerpt;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** A CSV file in which no cell is a formula, and no long id is rounded. */
public final class Spreadsheet {
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_BYTES = 16 << 20;
    private static final int ROWS_AT_ONCE = 100;

    /** Excel holds 32,767 characters in a cell. */
    private static final int LONGEST_CELL = 32_000;

    private static final Pattern NOT_TAKEN_AS_TEXT =
            Pattern.compile("^(?:[\\s\\p{Z}\\p{C}]*+[-=+@－＝＋＠]|[\\t\\r\\n]|[0-9]{16,}$)");
    private static final CsvMapper CSV =
            CsvMapper.builder().enable(CsvWriteFeature.ALWAYS_QUOTE_STRINGS).build();

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private int rows;

    /** One row for each item of a list, with a column for each key. A list that is too long is refused, not cut. */
    public static <T> Response of(String name, Function<Paging, Slice<T>> list, Function<T, JsonNode> row) {
        Spreadsheet sheet = new Spreadsheet();
        String cursor = null;
        do {
            Slice<T> slice = list.apply(new Paging(cursor, ROWS_AT_ONCE));
            slice.items().forEach(item -> sheet.add(row.apply(item)));
            cursor = slice.next();
        } while (cursor != null);
        return Response.of(200, "text/csv; charset=utf-8", sheet.file.toByteArray())
                .header("Content-Disposition", "attachment; filename=\"%s.csv\"".formatted(name));
    }

    private Spreadsheet() {}

    private void add(JsonNode row) {
        if (rows++ == 0) {
            // Without the mark, Excel does not read UTF-8.
            file.writeBytes("\uFEFF".getBytes(UTF_8));
            file.writeBytes(CSV.writeValueAsBytes(List.copyOf(row.propertyNames())));
        }
        file.writeBytes(
                CSV.writeValueAsBytes(row.valueStream().map(Spreadsheet::cell).toList()));
        if (rows > MOST_ROWS || file.size() > MOST_BYTES) {
            throw AdminException.invalid(
                    "A CSV file holds up to 10,000 rows and 16 MiB, and more than that match. Narrow the filter, or read them through the API.");
        }
    }

    private static Object cell(JsonNode value) {
        if (value.isNumber()) {
            return value.decimalValue();
        }
        String text = Excerpt.cut(
                value.isContainer() ? value.toString() : value.isNull() ? "" : value.asString(), LONGEST_CELL);
        return NOT_TAKEN_AS_TEXT.matcher(text).find() ? "'" + text : text;
    }
}
