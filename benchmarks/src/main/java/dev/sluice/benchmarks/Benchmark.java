package dev.sluice.benchmarks;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the table, a line at a time. Started by {@code benchmarks/run}, at the root of the checkout. */
public final class Benchmark {
    /** Not under /tmp, which may be memory: the call log is written to a disk. */
    private static final Path WORK = Path.of("benchmarks/target/run").toAbsolutePath();

    private Benchmark() {}

    public static void main(String[] arguments) {
        List<String> names = new ArrayList<>(List.of(arguments));
        names.remove("--no-build");
        Trial.Effort effort = names.remove("--quick") ? Trial.Effort.QUICK : Trial.Effort.FULL;
        try {
            Upstream upstream = new Upstream(Certificate.make(emptied("upstream")));
            if (names.equals(List.of("pages"))) {
                Pages.run();
            } else if (names.equals(List.of("commands"))) {
                Commands.run(upstream);
            } else {
                run(names.isEmpty() ? Rows.ALL : names.stream().map(Rows::named).toList(), effort, upstream);
            }
        } catch (Exception e) {
            System.err.println(requireNonNullElse(e.getMessage(), e.toString()));
            System.exit(1);
        }
    }

    private static void run(List<Row> rows, Trial.Effort effort, Upstream upstream) throws Exception {
        System.out.println(Trial.HEADING);
        // Rows with the same configuration share a gateway, so that its code is compiled for a mix of work.
        for (List<Row> alike : rows.stream()
                .collect(Collectors.groupingBy(Row::gateway, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            Row first = alike.get(0);
            try (Proxy nginx = Nginx.start(emptied("nginx"), URI.create(upstream.originFor(first)));
                    Sluice sluice = new Sluice(emptied("sluice"), upstream, first)) {
                if (first.has(Row.Trait.LONG_LOG)) {
                    sluice.seed(5_000_000, first.users(), Duration.ofDays(60));
                }
                for (Row row : alike) {
                    upstream.answerAsIn(row);
                    System.out.println(new Trial(row, effort, nginx, sluice).measure());
                }
            }
        }
    }

    static Path emptied(String name) throws IOException {
        Path directory = WORK.resolve(name);
        try (Stream<Path> files = Files.walk(Files.createDirectories(directory))) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
        return Files.createDirectories(directory);
    }
}
