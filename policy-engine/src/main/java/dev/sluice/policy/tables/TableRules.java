package dev.sluice.policy.tables;

import dev.sluice.core.sql.SqlStructure;
import dev.sluice.core.sql.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A server's {@code allow_tables} and {@code deny_tables}. A denial wins. Sluice does not know a session's current
 * database or schema, so a name that leaves them out passes only if it would pass with any.
 */
public final class TableRules {
    private static final int LONGEST_SHOWN = 200;
    private static final String USE_OTHERS = " Answer from other tables, or ask an administrator for access.";

    private final PatternTree allowed;
    private final PatternTree denied;

    /** An empty allow list allows all that is not denied. */
    public TableRules(List<TablePattern> allow, List<TablePattern> deny) {
        allowed = new PatternTree(allow);
        denied = new PatternTree(deny);
    }

    public boolean isEmpty() {
        return allowed.isEmpty() && denied.isEmpty();
    }

    /** Why the statement may not run and how to rewrite it, in sentences for the agent. Empty if it may. */
    public Optional<String> refusal(SqlStructure statement) {
        return isEmpty()
                ? Optional.empty()
                : refusal(statement.tables()).or(() -> Optional.ofNullable(statement.opaque()));
    }

    /** The same for tables already known, such as those of a plan. */
    public Optional<String> refusal(Collection<TableName> tables) {
        return isEmpty()
                ? Optional.empty()
                : tables.stream()
                        .map(this::refusal)
                        .filter(Optional::isPresent)
                        .findFirst()
                        .orElse(Optional.empty());
    }

    private Optional<String> refusal(TableName table) {
        if (denied.mustMatch(table)) {
            return Optional.of("The table " + shown(table) + " is denied (deny_tables)." + USE_OTHERS);
        }
        if (!allowed.isEmpty() && !allowed.mayMatch(table) && table.parts().size() > 1) {
            return Optional.of(
                    "The table " + shown(table) + " is not among those allowed (allow_tables)." + USE_OTHERS);
        }
        if (denied.mayMatch(table)) {
            return Optional.of("The name " + shown(table) + " could be a denied table (deny_tables)." + qualify(table));
        }
        if (!allowed.isEmpty() && !allowed.mustMatch(table)) {
            return Optional.of("The name " + shown(table) + " could be a table that is not allowed (allow_tables)."
                    + qualify(table));
        }
        return Optional.empty();
    }

    private static String qualify(TableName table) {
        return table.parts().size() == 1
                ? " Write it in full, as DATABASE.SCHEMA." + shown(table)
                        + ", or use WITH RECURSIVE if it is a CTE that refers to itself."
                : " Write it in full, as DATABASE." + shown(table) + ".";
    }

    private static String shown(TableName table) {
        String name = table.toString().replaceAll("\\p{Cntrl}", "?");
        return name.length() > LONGEST_SHOWN ? name.substring(0, LONGEST_SHOWN) + "…" : name;
    }
}
