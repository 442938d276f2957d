package dev.sluice.sandbox.warehouse;

import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement that failed, in Snowflake's words where they are known. */
public final class SqlFailure extends RuntimeException {
    private static final Pattern MISSING_TABLE = Pattern.compile("Table with name \"?(.+?)\"? does not exist");
    private static final Pattern COMPILATION = Pattern.compile("^(?:Parser|Binder|Catalog) Error: ");

    SqlFailure(String message) {
        super(message);
    }

    public boolean isCompilation() {
        return String.valueOf(getMessage()).startsWith("SQL compilation error");
    }

    public static SqlFailure compilation(String detail) {
        return new SqlFailure("SQL compilation error:\n" + detail);
    }

    static SqlFailure of(SQLException cause) {
        String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        Matcher missing = MISSING_TABLE.matcher(message);
        if (missing.find()) {
            return compilation("Object '%s' does not exist or not authorized."
                    .formatted(missing.group(1).toUpperCase(Locale.ROOT)));
        }
        Matcher compilation = COMPILATION.matcher(message);
        return compilation.find() ? compilation(message.substring(compilation.end())) : new SqlFailure(message);
    }
}
