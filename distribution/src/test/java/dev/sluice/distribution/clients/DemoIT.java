package dev.sluice.distribution.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.mcp.Product;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the demo's printed instructions, against the packaged build. */
class DemoIT {
    @Test
    void theDemoLeadsFromItsInstructionsToRowsAndCleansUpWhenStopped(@TempDir Path directory) throws Exception {
        follow(Path.of(".."), directory);
    }

    @Test
    void soDoesTheArchiveWhereverItIsUnpacked(@TempDir Path directory) throws Exception {
        Path home = Files.createDirectory(directory.resolve("some where"));
        String archive = "target/sluice-%s.tar.gz".formatted(Product.VERSION);
        Process tar = new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString()).start();
        assertThat(tar.waitFor())
                .as("unpacking %s, which -Dquick does not make", archive)
                .isZero();

        follow(home, directory);
    }

    private static void follow(Path home, Path directory) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                home.resolve("bin/sluice").toAbsolutePath().toString(),
                "demo",
                "--port",
                Integer.toString(Ports.free()));
        command.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + directory);
        try (Program demo = new Program(command, directory)) {
            MatchResult add = demo.awaitOutput(
                    "claude mcp add --transport http warehouse (\\S+) --header \"Authorization: Bearer (\\S+)\"");
            URI link = URI.create(demo.awaitOutput("(http\\S+/connect/\\S+)\\s").group(1));
            Path file =
                    Path.of(demo.awaitOutput("calls export --config (.+)\\R").group(1));
            McpClient ana = new McpClient(URI.create(add.group(1)), add.group(2)).modern();
            assertThat(ana.toolNames()).containsExactly("connect");

            Browser browser = new Browser();
            Browser.Page consent = browser.open(link);
            assertThat(browser.submit(consent.url(), Map.of("user", "ANA")).body())
                    .contains("Connected to warehouse");

            assertThat(ana.toolNames()).contains("run_sql", "revenue").doesNotContain("connect", "close_ticket");
            assertThat(ana.sql(Warehouse.WHO_AM_I).rows()).isEqualTo(Warehouse.ANAS_ROWS);

            assertThat(file).exists();
            assertThat(demo.stop()).as("the exit code for SIGTERM").isEqualTo(143);
            assertThat(file.getParent()).doesNotExist();
            assertThat(demo.transcript()).doesNotContain("Exception", "ERROR");
        }
    }
}
