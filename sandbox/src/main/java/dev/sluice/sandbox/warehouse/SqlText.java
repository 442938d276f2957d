package dev.sluice.sandbox.warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits to a statement that leave its strings, quoted names and comments alone. */
final class SqlText {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\?");

    /** DuckDB reads JSON with the same arrow, but then no word follows it. */
    private static final Pattern PIPE = Pattern.compile("->>(?=\\s*[A-Za-z])");

    private SqlText() {}

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String bind(String sql, List<String> values) {
        if (values.isEmpty()) {
            return sql;
        }
        List<String> parts = split(sql, PLACEHOLDER);
        if (parts.size() != values.size() + 1) {
            throw SqlFailure.compilation("The bindings do not match the placeholders.");
        }
        var bound = new StringBuilder(parts.get(0));
        for (int i = 0; i < values.size(); i++) {
            bound.append(literal(values.get(i))).append(parts.get(i + 1));
        }
        return bound.toString();
    }

    /** The statements of a chain, or the one that is no chain. */
    static List<String> links(String sql) {
        return split(sql, PIPE);
    }

    /** Of the same length, with strings, quoted names and comments blanked. */
    static String bare(String sql) {
        return Warehouse.QUOTED_OR_COMMENT
                .matcher(sql)
                .replaceAll(found -> "#".repeat(found.group().length()));
    }

    private static List<String> split(String sql, Pattern separator) {
        var parts = new ArrayList<String>();
        Matcher found = separator.matcher(bare(sql));
        int from = 0;
        while (found.find()) {
            parts.add(sql.substring(from, found.start()));
            from = found.end();
        }
        parts.add(sql.substring(from));
        return parts;
    }
}
