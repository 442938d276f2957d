package dev.sluice.core.sql;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * As the database resolves it: folded to upper case unless it was quoted.
 *
 * @param parts database, schema and table, or the last one or two of them
 */
public record TableName(List<String> parts) {
    private static final Pattern BARE = Pattern.compile("[A-Z_][A-Z0-9_$]*");

    @Override
    public String toString() {
        return parts.stream()
                .map(part -> BARE.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("."));
    }
}
