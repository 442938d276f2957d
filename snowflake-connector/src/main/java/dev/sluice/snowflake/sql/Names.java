package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.TableName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names that come out of a statement's text. */
final class Names {
    private static final int LONGEST_SHOWN = 60;

    private Names() {}

    /** The name that a string token holds. Null if it holds none, or has escapes that could spell another. */
    static @Nullable TableName inString(String token) {
        if (token.startsWith("$$")) {
            return TableName.parse(token.substring(2, token.length() - 2));
        }
        return token.contains("\\")
                ? null
                : TableName.parse(token.substring(1, token.length() - 1).replace("''", "'"));
    }

    /** Fit for a message: short, and with nothing that could break its line. */
    static String shown(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_SHOWN))
                .toUpperCase(Locale.ROOT)
                .replaceAll("[^\\w$.]", "?");
    }
}
