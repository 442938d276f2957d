package dev.sluice.sandbox.warehouse;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A result with Snowflake's type names and every cell as text. */
public record Rows(List<Column> columns, List<List<@Nullable String>> data) {
    /** Reading stops here, well past what any reply can carry. */
    private static final int MAX_CHARACTERS = 500_000;

    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS");
    private static final DateTimeFormatter ZONED = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS Z");

    /** One entry of a result's {@code rowType}. */
    public record Column(int length, String name, boolean nullable, int precision, int scale, String type) {
        static Column of(String name, String type, int scale) {
            return new Column(
                    type.equals("text") ? 16_777_216 : 0, name, true, type.equals("fixed") ? 38 : 0, scale, type);
        }
    }

    public static Rows single(String column, String value) {
        return new Rows(List.of(Column.of(column, "text", 0)), List.of(Collections.singletonList(value)));
    }

    static Rows read(ResultSet results) throws SQLException {
        ResultSetMetaData meta = results.getMetaData();
        var columns = new ArrayList<Column>();
        for (int i = 1; i <= meta.getColumnCount(); i++) {
            String name =
                    meta.getColumnLabel(i).replace("count_star()", "count(*)").replace("\"", "");
            String type = typeOf(meta.getColumnTypeName(i));
            columns.add(Column.of(name.toUpperCase(Locale.ROOT), type, type.equals("fixed") ? meta.getScale(i) : 0));
        }
        var data = new ArrayList<List<@Nullable String>>();
        long characters = 0;
        while (characters < MAX_CHARACTERS && results.next()) {
            var row = new ArrayList<@Nullable String>();
            for (int i = 1; i <= columns.size(); i++) {
                Object value = results.getObject(i);
                String cell = value == null ? null : format(value);
                characters += cell == null ? 4 : cell.length() + 3;
                row.add(cell);
            }
            data.add(row);
        }
        return new Rows(columns, data);
    }

    public Rows first(int count) {
        return new Rows(columns, data.subList(0, count));
    }

    private static String typeOf(String duckType) {
        return switch (duckType.replaceFirst("\\(.*\\)$", "")) {
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UBIGINT", "HUGEINT", "DECIMAL" -> "fixed";
            case "FLOAT", "DOUBLE" -> "real";
            case "BOOLEAN" -> "boolean";
            case "DATE" -> "date";
            case "TIMESTAMP" -> "timestamp_ntz";
            case "TIMESTAMP WITH TIME ZONE" -> "timestamp_ltz";
            default -> "text";
        };
    }

    private static String format(Object value) {
        if (value instanceof Timestamp timestamp) {
            return TIMESTAMP.format(timestamp.toLocalDateTime());
        }
        if (value instanceof OffsetDateTime timestamp) {
            return ZONED.format(timestamp);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
}
