package dev.sluice.snowflake.sql;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.Json;
import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.core.sql.SqlFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * Measures the analyzer on a file of lines like {@code {"sql": "…", "kind": "read", "source": "…"}}, whose path is the
 * argument. It prints each statement that is misjudged or opaque, and fails if a write passes or under 99.5% of reads do.
 */
public final class CorpusCheck {
    private static final SqlAnalyzer ANALYZER = new SnowflakeSqlAnalyzer();
    private static final int ROUNDS = 200;

    private CorpusCheck() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        Map<String, List<String>> readsBySource = new TreeMap<>();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            JsonNode entry = Json.MAPPER.readTree(line);
            String sql = entry.path("sql").asString();
            String source = entry.path("source").asString().split(":", 2)[0];
            boolean read = entry.path("kind").asString().equals("read");
            SqlFacts facts = classify(sql);
            String opaque = ANALYZER.structure(facts).opaque();
            counts.merge((read ? "reads " : "others ") + (facts.isRead() ? "passed" : "stopped"), 1, Integer::sum);
            if (read) {
                readsBySource
                        .computeIfAbsent(source, first -> new ArrayList<>())
                        .add(sql);
                counts.merge(source + (opaque == null ? " analysed" : " opaque"), 1, Integer::sum);
            }
            if (read != facts.isRead() || (read && opaque != null)) {
                System.out.println(requireNonNullElse(facts.concern(), opaque) + " <- " + sql.replaceAll("\\s+", " "));
            }
        }
        System.out.println(counts);
        readsBySource.forEach(CorpusCheck::time);
        int stopped = counts.getOrDefault("reads stopped", 0);
        if (counts.containsKey("others passed") || stopped * 200 > stopped + counts.getOrDefault("reads passed", 0)) {
            throw new AssertionError(counts.toString());
        }
    }

    private static void time(String source, List<String> statements) {
        List<SqlFacts> facts = statements.stream().map(CorpusCheck::classify).toList();
        System.out.printf(
                "%s: mean %.0f characters, classify %.2f us, structure %.2f us%n",
                source,
                statements.stream().mapToInt(String::length).average().orElseThrow(),
                bestMicros(statements, CorpusCheck::classify),
                bestMicros(facts, ANALYZER::structure));
    }

    private static <T> double bestMicros(List<T> inputs, Function<T, ?> work) {
        long best = Long.MAX_VALUE;
        Object[] results = new Object[inputs.size()];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            Arrays.setAll(results, i -> work.apply(inputs.get(i)));
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1000.0 / results.length;
    }

    private static SqlFacts classify(String sql) {
        return ANALYZER.classify(sql, 1 << 20, 100);
    }
}
