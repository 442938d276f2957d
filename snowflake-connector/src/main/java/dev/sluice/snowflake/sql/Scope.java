package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.TableName;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of the common table expressions that are visible inside one pair of brackets. */
final class Scope {
    private final @Nullable Scope outer;
    private final Set<String> names = new HashSet<>();

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    void define(String name) {
        names.add(name);
    }

    boolean defines(TableName name) {
        return name.parts().size() == 1 && (names.contains(name.table()) || (outer != null && outer.defines(name)));
    }
}
