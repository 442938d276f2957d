package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Row.row;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What is measured. A new row is one more line here. */
final class Rows {
    private static final ResultSet SMALL = ResultSet.ofAbout(1_000);
    private static final ResultSet LARGE = ResultSet.ofAbout(250_000);

    static final List<Row> ALL = List.of(
            row("1kb", SMALL),
            row("1kb-sse", SMALL).with(Row.Trait.SSE),
            row("1kb-jwt", SMALL).with(Row.Trait.JWT),
            row("1kb-modern", SMALL).with(Row.Trait.MODERN),
            row("1kb-crowd", SMALL).with(Row.Trait.JWT).byUsers(200).configured(servers(200)),
            row("250kb", LARGE),
            row("250kb-sse", LARGE).with(Row.Trait.SSE),
            row("tools-list", SMALL).asking(Question.TOOLS));

    private Rows() {}

    private static String servers(int count) {
        return IntStream.range(1, count)
                .mapToObj(
                        "  other%d: {url: UPSTREAM, access: {users: [team:analysts]}, tools: {run_sql: {}}}"::formatted)
                .collect(Collectors.joining("\n"));
    }

    static Row named(String name) {
        return ALL.stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no row '%s'. The rows are: %s"
                        .formatted(name, ALL.stream().map(Row::name).collect(Collectors.joining(" ")))));
    }
}
