package dev.sluice.snowflake.setup;

import dev.sluice.core.problem.Excerpt;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One way in which an account differs from a blueprint.
 *
 *
 * @param sql what mends it; empty if a person must
 */
public record Amendment(String reason, List<String> sql) {
    static Amendment absent(String what, String... sql) {
        return new Amendment(what + " is missing", List.of(sql));
    }

    static Amendment differs(String reason, String... sql) {
        return new Amendment(reason, List.of(sql));
    }

    /** As a script, under its reason. */
    public String script() {
        return "-- " + Excerpt.of(reason, 1_000) + "\n" + statements();
    }

    String statements() {
        return sql.stream().map(statement -> statement + ";\n").collect(Collectors.joining());
    }
}
