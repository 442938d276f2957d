package dev.sluice.distribution.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting that could not do what it says is an error, not a control that is silently missing. */
class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mcp       | sql: {writes: deny}                      |                                                        | would guard nothing
            mcp       | sql: {deny_above: 1TB}                   |                                                        | only a Snowflake server has estimates
            mcp       | tools: {a: {run_sql_with: b}, b: {}}     |                                                        | sql_argument
            mcp       | tools: {}                                | budgets: {b: {servers: [s], scanned: 1TB, every: day}} | 's' is not one
            mcp       | tools: {}                                | rules: {r: {servers: [s], when: cost.bytes > 1, then: deny}} | 's' is not one
            snowflake | tools: {a: {run_sql_with: run}}          |                                                        | run_sql_with
            snowflake | sql: {allow_tables: []}                  |                                                        | is empty
            snowflake | sql: {repeat_guard: on}                  |                                                        | must be 'off'
            snowflake | sql: {warehouse_size: huge}              |                                                        | must be XS
            snowflake | tools: {}                                | budgets: {b: {credits: 5, every: day}}                 | needs 'sql.warehouse_size'
            snowflake | warehouse_size: M                        | budgets: {b: {credits: 0, every: day}}                 | positive number
            snowflake | tools: {}                                | budgets: {b: {scanned: 1TB, every: day, time_zone: Mars}} | must be a time zone
            """)
    void isRefusedWithItsCause(String kind, String server, String rest, String cause, @TempDir Path directory)
            throws Exception {
        Path file = Files.writeString(
                directory.resolve("sluice.yaml"),
                "servers: {s: {kind: %s, url: 'http://127.0.0.1:1/mcp', %s}}\n%s\n"
                        .formatted(kind, server, rest == null ? "" : rest));

        TestGateway.Output output = TestGateway.cli(Map.of(), "check", "--config", file.toString());

        assertThat(output.exitCode()).isNotZero();
        assertThat(output.err()).contains(cause);
    }
}
