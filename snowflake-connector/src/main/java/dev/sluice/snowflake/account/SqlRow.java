package dev.sluice.snowflake.account;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of text by column name, in any letter case. A cell that is missing or null reads as empty. */
public final class SqlRow {
    private final Map<String, String> cells = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private String first = "";

    /** DESCRIBE writes the word {@code null} for a property that is not set. */
    public SqlRow with(String column, @Nullable String cell) {
        first = cells.isEmpty() && cell != null ? cell : first;
        cells.put(column, cell == null || cell.equals("null") ? "" : cell);
        return this;
    }

    public String get(String column) {
        return cells.getOrDefault(column, "");
    }

    public String first() {
        return first;
    }

    public boolean isTrue(String column) {
        return get(column).equalsIgnoreCase("true");
    }

    public ObjectName name(String column) {
        return ObjectName.shown(get(column));
    }

    /** A cell such as {@code A,B} or {@code [A, B]}. */
    public List<String> list(String column) {
        return Stream.of(get(column).replaceAll("^\\[|]$", "").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
