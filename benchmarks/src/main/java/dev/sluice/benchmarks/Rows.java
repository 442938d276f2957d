package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Row.row;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What is measured. A new row is one more line here. */
final class Rows {
    private static final ResultSet SMALL = ResultSet.ofAbout(1_000);
    private static final ResultSet LARGE = ResultSet.ofAbout(250_000);

    private static final String NO_ESTIMATE = "    sql: {approve_above: never}\n";
    private static final String LIMIT = """
            limits:
              per-user: {servers: [warehouse], calls: 1000000000, every: 1m}
            """;
    private static final String GOVERNED = NO_ESTIMATE + LIMIT;
    private static final String BUDGET = "budgets: {daily: {scanned: 1000000TB, every: day}}\n";
    private static final String MASKING =
            "guardrails: {pii: {check: results, detect: [email, phone, card, ssn, iban, es_id, secret]}}\n";
    private static final String TABLE_RULES = "    sql: {deny_tables: [PROD.PII.*]}\n";
    private static final String VIRTUAL =
            "virtual_servers: {reporting: {access: {users: [team:analysts]}, tools: [warehouse/run_sql]}}\n";
    private static final String APPROVAL =
            "approvals: {sql: {servers: [warehouse], tools: all, valid_for: 30m, covers: any_arguments}}\n";

    private static final String RULE =
            "  rule%d: {servers: [%s], when: \"args.sql.contains('x%1$d') && !('finance' in teams)\", then: deny}";

    static final List<Row> ALL = List.of(
            row("1kb", SMALL).configured(GOVERNED),
            row("1kb-sse", SMALL).configured(GOVERNED).with(Row.Trait.SSE),
            row("1kb-jwt", SMALL).configured(GOVERNED).with(Row.Trait.JWT),
            row("1kb-modern", SMALL).configured(GOVERNED).with(Row.Trait.MODERN),
            row("250kb", LARGE).configured(GOVERNED),
            row("250kb-sse", LARGE).configured(GOVERNED).with(Row.Trait.SSE),
            row("2500kb", ResultSet.ofAbout(2_500_000)).configured(GOVERNED),
            row("1kb-estimate", SMALL).configured(LIMIT + BUDGET),
            row("1kb-table-rules", SMALL).configured(TABLE_RULES + LIMIT + BUDGET),
            row("1kb-rules", SMALL).configured(GOVERNED + "rules:\n" + lines(10, i -> RULE.formatted(i, "warehouse"))),
            row("250kb-masked", LARGE)
                    .configured(GOVERNED + MASKING)
                    .expecting(text -> text.replaceAll("customer\\d+@example\\.com", "[email]")),
            row("1kb-crowd", SMALL)
                    .with(Row.Trait.JWT, Row.Trait.LONG_LOG)
                    .byUsers(10_000)
                    .configured(crowd(200)),
            row("tools-list", SMALL)
                    .configured("    new_tools: enabled\n" + GOVERNED)
                    .with(Row.Trait.MANY_TOOLS)
                    .asking(Question.TOOLS),
            row("1kb-virtual", SMALL).configured(GOVERNED + VIRTUAL).with(Row.Trait.VIRTUAL),
            row("1kb-approved", SMALL).configured(GOVERNED + APPROVAL).with(Row.Trait.APPROVED),
            row("1kb-tls", SMALL).configured(GOVERNED).with(Row.Trait.TLS),
            row("250kb-tls", LARGE).configured(GOVERNED).with(Row.Trait.TLS),
            row("1kb-tracing", SMALL).configured(GOVERNED).with(Row.Trait.TRACING),
            row("1kb-postgres", SMALL).configured(GOVERNED).with(Row.Trait.POSTGRES));

    private Rows() {}

    /** So many servers, and five times as many policies spread over them. */
    static String crowd(int servers) {
        int each = servers * 5 / 3;
        IntFunction<String> server = i -> "other" + i % (servers - 1);
        return NO_ESTIMATE
                + lines(
                        servers - 1,
                        i -> "  %s: {url: UPSTREAM, access: {users: [team:analysts]}, tools: {run_sql: {}}}"
                                .formatted(server.apply(i)))
                + LIMIT
                + lines(each, i -> "  limit%d: {servers: [%s], calls: 60, every: 1m}".formatted(i, server.apply(i)))
                + "rules:\n"
                + lines(each, i -> RULE.formatted(i, server.apply(i)))
                + "approvals:\n"
                + lines(each, i -> "  approval%d: {servers: [%s], tools: all}".formatted(i, server.apply(i)));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    static Row named(String name) {
        return ALL.stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no row '%s'. The rows are: %s"
                        .formatted(name, ALL.stream().map(Row::name).collect(Collectors.joining(" ")))));
    }
}
