package dev.sluice.core.sql;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * As the database resolves it: folded to upper case unless it was quoted.
 *
 * @param parts database, schema and table, or the last one or two of them
 */
public record TableName(List<String> parts) {
    private static final DottedNames NAMES = new DottedNames("[A-Za-z_][A-Za-z0-9_$]*+");

    /** Reads a name as SQL spells it, such as {@code prod.sales."Orders"}. Null if it is not one. */
    public static @Nullable TableName parse(String text) {
        List<String> spelled = NAMES.split(text);
        return spelled.isEmpty()
                ? null
                : new TableName(spelled.stream().map(DottedNames::resolve).toList());
    }

    public String table() {
        return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
        StringJoiner name = new StringJoiner(".");
        parts.forEach(part -> name.add(isBare(part) ? part : '"' + part.replace("\"", "\"\"") + '"'));
        return name.toString();
    }

    private static boolean isBare(String part) {
        for (int i = 0; i < part.length(); i++) {
            char c = part.charAt(i);
            if (!((c >= 'A' && c <= 'Z') || c == '_' || (i > 0 && ((c >= '0' && c <= '9') || c == '$')))) {
                return false;
            }
        }
        return !part.isEmpty();
    }
}
