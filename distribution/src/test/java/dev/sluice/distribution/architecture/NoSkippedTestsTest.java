package dev.sluice.distribution.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads sources, because the other modules' tests are not on this class path. */
class NoSkippedTestsTest {
    private static final Pattern SKIP =
            Pattern.compile("@([a-z.]+\\.)?(Disabled|Enabled|Ignore\\b)|\\b(BDD)?Assumptions\\b|TestAbortedException");

    @Test
    void noTestIsDisabledConditionalOrAssumesAnything() throws IOException {
        List<Path> sources = testSources();
        assertThat(sources).anyMatch(source -> source.startsWith("../gateway-store"));

        assertThat(sources)
                .filteredOn(source -> !source.endsWith("NoSkippedTestsTest.java"))
                .allSatisfy(source -> assertThat(Files.readAllLines(source))
                        .as("%s", source)
                        .filteredOn(SKIP.asPredicate())
                        .isEmpty());
    }

    private static List<Path> testSources() throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            for (Path root : modules.map(module -> module.resolve("src/test/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
        }
        return sources;
    }
}
