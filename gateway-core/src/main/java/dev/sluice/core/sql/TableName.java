package dev.sluice.core.sql;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * As the database resolves it: folded to upper case unless it was quoted.
 *
 * @param parts database, schema and table, or the last one or two of them
 */
public record TableName(List<String> parts) {
    private static final Pattern BARE = Pattern.compile("[A-Z_][A-Z0-9_$]*");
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
        return parts.stream()
                .map(part -> BARE.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("."));
    }
}
