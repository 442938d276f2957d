package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.bridge.Showcase;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The official suite as the client, in each of the four pairings of eras. docs/protocol.md explains the misses. */
class ConformanceIT {
    private static final Pattern VERDICT = Pattern.compile("(?m)^([✓✗]) (\\S+): \\d+ passed");
    private static final Pattern NOT_SCORED = Pattern.compile("(?m)^  [✓✗] (\\S+) \\(");

    @ParameterizedTest
    @CsvSource({
        "2025-11-25, legacy, 30, ''",
        "2026-07-28, modern, 37, ''",
        "2025-11-25, modern, 30, ''",
        "2026-07-28, legacy, 34, server-stateless input-required-result-basic-elicitation input-required-result-multiple-input-requests"
    })
    void theScoredScenariosPass(String revision, String upstreamEra, int passed, String missed, @TempDir Path directory)
            throws Exception {
        String report = runSuite(revision, upstreamEra, directory);

        List<String> notScored =
                NOT_SCORED.matcher(report).results().map(line -> line.group(1)).toList();
        Map<Boolean, List<String>> byPassing = VERDICT.matcher(report)
                .results()
                .filter(line -> !notScored.contains(line.group(2)))
                .collect(Collectors.partitioningBy(
                        line -> line.group(1).equals("✓"),
                        Collectors.mapping(line -> line.group(2), Collectors.toList())));
        assertThat(String.join(" ", byPassing.get(false))).as("%s", report).isEqualTo(missed);
        assertThat(byPassing.get(true)).as("%s", report).hasSize(passed);
    }

    private static String runSuite(String revision, String upstreamEra, Path directory) throws Exception {
        try (Showcase upstream = new Showcase(upstreamEra.equals("modern"));
                TokenProxy proxy = new TokenProxy();
                Workstation workstation = new Workstation(directory);
                TestGateway gateway = TestGateway.start(
                        directory, """
                        public_url: %s
                        servers:
                          showcase: {url: '%s', access: {users: [ana@example.com]}, new_tools: enabled, expose: %s}
                        """.formatted(proxy.url(""), upstream.url(), Showcase.EVERYTHING))) {
            proxy.forwardTo(gateway.port(), gateway.token("ana@example.com"));
            Program suite = workstation.start(
                    Workstation.fromNpm("conformance"),
                    "server",
                    "--url",
                    proxy.url("/mcp/showcase"),
                    "--requirements",
                    revision);
            suite.awaitExit();
            return suite.transcript();
        }
    }
}
