package dev.sluice.admin.console.approvals;

import dev.sluice.admin.console.Words;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Visible;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One argument of a held call. Text is shown decoded, and anything else as JSON. */
public record Argument(String name, Kind kind, Literal value) {
    public enum Kind {
        SQL,
        TEXT,
        JSON
    }

    /** All of them, the statement first. */
    static List<Argument> of(RawJson arguments, @Nullable String sqlArgument) {
        return arguments.members().entrySet().stream()
                .map(member -> of(member.getKey(), member.getValue(), sqlArgument))
                .sorted(Comparator.comparing(argument -> argument.kind != Kind.SQL))
                .toList();
    }

    private static Argument of(String name, RawJson value, @Nullable String sqlArgument) {
        String text = value.string();
        return text == null
                ? new Argument(Visible.of(name), Kind.JSON, Literal.of(Words.pretty(value.tree())))
                : new Argument(Visible.of(name), name.equals(sqlArgument) ? Kind.SQL : Kind.TEXT, Literal.of(text));
    }
}
