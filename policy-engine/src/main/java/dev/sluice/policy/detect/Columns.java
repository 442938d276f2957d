package dev.sluice.policy.detect;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names of columns, in any letter case, where {@code *} stands for any text. */
public final class Columns {
    private final List<Pattern> names;

    public Columns(List<String> names) {
        this.names = names.stream().map(Columns::compile).toList();
    }

    private static Pattern compile(String name) {
        String expression = Stream.of(name.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    boolean include(String column) {
        return names.stream().anyMatch(name -> name.matches(column));
    }
}
