package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.SqlStructure;
import dev.sluice.core.sql.TableName;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a walk has found so far. */
final class Findings {
    static final String NAME_THE_TABLES = "Name each table directly, as DATABASE.SCHEMA.TABLE.";

    boolean selectStar;
    boolean hasWhere;
    boolean hasLimit;
    boolean crossJoin;

    /** Whether {@code $1} is the result of an earlier statement, whose tables are already here. */
    boolean chained;

    private final Set<TableName> tables = new LinkedHashSet<>();
    private @Nullable String opaque;

    /** Takes null for a table that is there but cannot be told. */
    void table(@Nullable TableName name) {
        if (name == null) {
            opaque("a table in it is not named in plain text", NAME_THE_TABLES);
        } else {
            tables.add(name);
        }
    }

    void tableInString(Node string) {
        table(string.is(Token.STRING) ? Names.inString(string.text()) : null);
    }

    void opaque(String clause, String advice) {
        if (opaque == null) {
            opaque = "Sluice cannot tell which tables the statement uses: " + clause + ". " + advice;
        }
    }

    SqlStructure structure() {
        return new SqlStructure(Collections.unmodifiableSet(tables), opaque, selectStar, hasWhere, hasLimit, crossJoin);
    }
}
