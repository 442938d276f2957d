package dev.sluice.distribution.bridge;

import static dev.sluice.distribution.bridge.Showcase.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.mcp.Mcp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Guardrails cover all that a server may expose, and not only its tools' results. */
class ScreeningTest extends Pairings {
    private static final String SSN = "219-09-9999";

    @BeforeAll
    static void guard() {
        gateway.write(configuration("") + """
                guardrails:
                  out: {check: results, detect: [ssn], then: mask}
                  in: {check: arguments, detect: [card], then: mask}
                """);
        gateway.restart();
        upstreams.values().forEach(upstream -> {
            upstream.canned.put(
                    "prompts/list", json("{\"prompts\":[{\"name\":\"p\",\"description\":%s}]}", "Marked " + SSN));
            upstream.canned.put(
                    "resources/read", json("{\"contents\":[{\"uri\":\"test://r\",\"text\":%s}]}", "Marked " + SSN));
            upstream.canned.put("completion/complete", json("{\"completion\":{\"values\":[%s]}}", "Marked " + SSN));
            upstream.tools.add("tell", call -> {
                call.log("info", "Marked " + SSN);
                return ShowcaseTools.saying("Told.");
            });
        });
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void listsPromptsResourcesCompletionsAndLogsAreScreened(String era, String server) {
        Agent ana = ana(era, server);

        assertThat(List.of(
                        ana.request("prompts/list", Map.of()),
                        ana.request(
                                "prompts/get",
                                Map.of(
                                        "name",
                                        "test_prompt_with_arguments",
                                        "arguments",
                                        Map.of("arg1", "Marked " + SSN))),
                        ana.request("resources/read", Map.of("uri", "test://r")),
                        ana.request("completion/complete", Map.of("ref", Map.of("type", "ref/prompt", "name", "p"))),
                        ana.request("tools/call", Map.of("name", "tell", "_meta", Map.of(Mcp.LOG_LEVEL, "info")))))
                .allSatisfy(
                        answer -> assertThat(answer.body()).contains("Marked").doesNotContain(SSN));
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void questionsAreScreenedAndAnswersAreCheckedLikeArguments(String era, String server) throws Exception {
        List<String> asked = new ArrayList<>();

        JsonNode result = ana(era, server).call("test_elicitation", Map.of("message", "Marked " + SSN), question -> {
            asked.add(question.toString());
            return accept("Ana, 4111 1111 1111 1111");
        });

        assertThat(asked).singleElement().asString().contains("Marked").doesNotContain(SSN);
        assertThat(result.toString()).contains("Ana").doesNotContain("4111 1111");
    }

    @ParameterizedTest
    @ValueSource(strings = {"legacy", "modern"})
    void aResourceUpdateIsScreened(String era) throws Exception {
        Showcase upstream = upstreams.get("modern");
        await().until(upstream.listeners::isEmpty);
        try (Agent.Events events = ana(era, "modern").listen("test://r")) {
            upstream.announce(
                    "notifications/resources/updated", json("{\"uri\":\"test://r\",\"title\":%s}", "Marked " + SSN));

            assertThat(events.next().toString()).contains("Marked").doesNotContain(SSN);
        }
    }
}
