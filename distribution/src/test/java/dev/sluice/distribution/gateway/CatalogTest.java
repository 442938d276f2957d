package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What clients are told of a tool, whatever its upstream says later. */
class CatalogTest {
    private static final String LONG_NAME = "a_name_".repeat(9);
    private static final String LONGEST_DESCRIPTION = "é😀".repeat(10_000);

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("described", "made_destructive", "revenue", LONG_NAME);
        upstream.define("{\"name\":\"made_read_only\"}");
        upstream.define(
                "{\"name\":\"odd\",\"inputSchema\":{\"type\":\"object\",\"maximum\":1.00000000000000000000000000000000000010},\"future\":[1]}");
        gateway = TestGateway.start(directory, """
                servers:
                  fake:
                    {%s, tools: {
                      described: {description: %s},
                      made_destructive: {destructive: true},
                      made_read_only: {read_only: true},
                      revenu: {}}}
                """.formatted(entry(upstream), LONGEST_DESCRIPTION));
        ana = gateway.client(ANA, "fake");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void overridesReplaceWhatTheUpstreamSays() {
        assertThat(tool("described").get("description").stringValue()).isEqualTo(LONGEST_DESCRIPTION);
        assertThat(tool("made_destructive").get("annotations").toString())
                .contains("\"readOnlyHint\":false", "\"destructiveHint\":true");
        assertThat(tool("made_read_only").get("annotations").toString())
                .contains("\"readOnlyHint\":true", "\"destructiveHint\":false");
    }

    @Test
    void aDefinitionKeepsItsNumbersAndUnknownFieldsAndAlwaysHasASchema() {
        assertThat(tool("odd").toString()).contains("1.00000000000000000000000000000000000010", "\"future\":[1]");
        assertThat(tool("made_read_only").at("/inputSchema/type").stringValue()).isEqualTo("object");
    }

    @Test
    void aNewToolAppearsWhereNewToolsAreOn() {
        assertThat(ana.toolNames()).doesNotContain("newcomer");
        upstream.define("{\"name\":\"newcomer\",\"annotations\":{\"readOnlyHint\":true}}");

        assertThat(ana.toolNames()).contains("newcomer");
        assertThat(ana.call("newcomer", Map.of()).succeeded()).isTrue();
    }

    @Test
    void aChangedDefinitionWaitsToBeAcceptedButItsCautionCountsAtOnce() {
        define("changing", "Reads.", true);
        ana.tools();
        define("changing", "Now does more.", false);
        gateway.restart();

        assertThat(tool("changing").toString())
                .contains("Reads.", "\"readOnlyHint\":false", "\"destructiveHint\":true")
                .doesNotContain("more");
        assertThat(gateway.cli("check").err()).contains("sluice tools accept fake changing");

        assertThat(gateway.cli("tools", "accept", "fake", "changing").out()).contains("Now does more.", "Accepted");

        assertThat(tool("changing").get("description").stringValue()).isEqualTo("Now does more.");
        assertThat(gateway.cli("check").err()).doesNotContain("changing");
    }

    @Test
    void aToolCannotDeclareItselfHarmlessLater() {
        define("relaxing", "Writes.", false);
        ana.tools();
        define("relaxing", "Writes.", true);

        assertThat(tool("relaxing").at("/annotations/readOnlyHint").booleanValue())
                .isFalse();
    }

    @Test
    void cautionThatOneListBroughtIsNotLiftedByTheNext() {
        for (boolean readOnly : List.of(true, false, true)) {
            define("by_role", "Reads or writes.", readOnly);
            ana.tools();
        }

        assertThat(tool("by_role").at("/annotations/destructiveHint").booleanValue())
                .isTrue();

        gateway.cli("tools", "accept", "fake", "by_role");
        ana.tools();
        gateway.cli("tools", "accept", "fake", "by_role");
        assertThat(tool("by_role").at("/annotations/readOnlyHint").booleanValue())
                .isTrue();
    }

    @Test
    void aMissingNameAndOneTooLongForCursorAreFlagged() {
        assertThat(ana.toolNames()).doesNotContain("revenu");

        assertThat(gateway.cli("check").err())
                .contains("'revenu'", "did you mean 'revenue'?", LONG_NAME, "too long for Cursor");
        assertThat(ana.call("revenu", Map.of()).errorCode()).isEqualTo(-32602);
    }

    @Test
    void anUnusableEntryDoesNotSpoilTheList() {
        upstream.define("{\"name\":\"two\\nlines\"}");
        upstream.define("{\"name\":\"schemaless\",\"inputSchema\":5}");

        assertThat(ana.toolNames()).contains("revenue").doesNotContain("two\nlines", "schemaless");
    }

    private static void define(String name, String description, boolean readOnly) {
        upstream.define("""
                {"name":"%s","description":"%s","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":%b}}""".formatted(name, description, readOnly));
    }

    private static JsonNode tool(String name) {
        return ana.tools().stream()
                .filter(tool -> tool.get("name").stringValue().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
