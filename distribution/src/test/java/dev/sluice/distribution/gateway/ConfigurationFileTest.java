package dev.sluice.distribution.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.distribution.harness.TestGateway.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A mistake in the file is shown with its line and a way out. Checking contacts no server. */
class ConfigurationFileTest {
    private static final String GOOD = """
            teams:
              analysts: {members: [ana@example.com]}
            servers:
              chat:
                url: https://chat.example/mcp
                auth: {type: header, value: "Bearer s3cr3t-value"}
                access:
                  users: [team:analysts]
                tools:
                  post: {read_only: true}
            """;

    @TempDir
    private Path directory;

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("servers:", "server:", 3, "did you mean 'servers'?"),
                Arguments.of("url:", "uri:", 5, "did you mean 'url'?"),
                Arguments.of("read_only", "readonly", 10, "did you mean 'read_only'?"),
                Arguments.of("team:analysts", "team:analyst", 8, "did you mean 'analysts'?"),
                Arguments.of("team:analysts", "analysts", 8, "team:NAME"),
                Arguments.of("type: header", "type: heder", 6, "did you mean 'header'?"),
                Arguments.of("https:", "http:", 5, "allow_http"),
                Arguments.of("https://", "https://ana:s3cr3t@", 5, "contains credentials"),
                Arguments.of("s3cr3t-value", "${env:UNSET}", 6, "UNSET is not set"),
                Arguments.of("s3cr3t-value", "${file:absent}", 6, "does not exist"),
                Arguments.of("value\"}", "value\" oops}", 6, "not valid YAML"),
                Arguments.of("    tools:", "\ttools:", 9, "TAB"),
                Arguments.of("    tools:", "    access:", 9, "given twice"),
                Arguments.of("url: ", "url:\u00a0", 6, "line 5 has a no-break space"),
                Arguments.of("post:", "post\u00a0:", 10, "no-break space"),
                Arguments.of("value: \"Bearer s3cr3t-value\"", "value:\u00a0s3cr3t", 6, "no-break space"),
                Arguments.of(
                        " {read_only: true}", "\n        users:\n          # - ana@example.com", 11, "none or all"),
                Arguments.of("    tools:", "    sql: {allow_tables: }\n    tools:", 9, "allow_tables: has no items"),
                Arguments.of("teams:", "limits: {few: {concurrent: 1, users: }}\nteams:", 1, "users: has no items"),
                Arguments.of("teams:", "limits: {few: {concurrent: 1, tools: }}\nteams:", 1, "tools: has no items"),
                Arguments.of("true", "maybe", 10, "true or false"),
                Arguments.of("true", "true, destructive: true", 10, "cannot be both"),
                Arguments.of("read_only: true", "description: " + "x".repeat(20_001), 10, "the limit is 20,000"),
                Arguments.of("teams:", "listen: 8080\nteams:", 1, "127.0.0.1:8080"),
                Arguments.of("teams:", "encryption_key: s3cr3t\nteams:", 1, "openssl rand"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("mistakes")
    void aMistakeIsLocatedAndNoSecretIsQuoted(String right, String wrong, int line, String words) throws IOException {
        Output output = check(GOOD.replace(right, wrong));

        assertThat(output.exitCode()).isEqualTo(1);
        assertThat(output.err())
                .contains("sluice.yaml:" + line + ": ", words)
                .doesNotContain("s3cr3t")
                .hasLineCount(1);
    }

    @Test
    void aFileAsWindowsSavesItReadsTheSame() throws IOException {
        Output clean = check(GOOD);

        assertThat(clean.out()).contains("is valid: 1 server");
        assertThat(check("\ufeff" + GOOD.replace("\n", " \r\n\r\n"))).isEqualTo(clean);
    }

    @Test
    void aMissingFileSaysHowToGetOne() {
        assertThat(TestGateway.cli(
                                Map.of(),
                                "check",
                                "--config",
                                directory.resolve("none.yaml").toString())
                        .err())
                .contains("none.yaml does not exist", "sluice init");
    }

    private Output check(String yaml) throws IOException {
        return TestGateway.cli(
                Map.of(),
                "check",
                "--config",
                Files.writeString(directory.resolve("sluice.yaml"), yaml).toString());
    }
}
