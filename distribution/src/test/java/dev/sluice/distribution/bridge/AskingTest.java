package dev.sluice.distribution.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.store.pause.SqlPauseStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AskingTest extends Pairings {
    private static final String ASKS_NAME = "test_input_required_result_elicitation";

    @ParameterizedTest
    @MethodSource("pairings")
    void aCallIsAdmittedOnceHoweverOftenItAsks(String era, String server) throws Exception {
        long before = loggedFor("lim@example.com");

        JsonNode result = Agent.of(gateway.client("lim@example.com", server), era)
                .call(
                        "test_input_required_result_multi_round",
                        Map.of(),
                        question -> accept(question.at("/params/message").asString()));

        assertThat(result.toString()).contains("Who?", "Which colour?");
        assertThat(loggedFor("lim@example.com")).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void elicitationSamplingAndRootsAllReachTheClient(String era, String server) throws Exception {
        JsonNode result = ana(era, server)
                .call(
                        "test_input_required_result_multiple_inputs",
                        Map.of(),
                        question -> accept(question.get("method").asString()));

        assertThat(result.toString()).contains("elicitation/create", "sampling/createMessage", "roots/list");
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void nobodyIsAskedUnlessTheEntryExposesIt(String era, String server) {
        Answer answer = ana(era, "plain-" + server).request("tools/call", Map.of("name", ASKS_NAME));

        assertThat(answer.messages()).hasSize(1);
        assertThat(answer.error().toString()).contains("The client lacks elicitation");
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void aPauseStopsACallThatWaitsForInput(String era, String server) throws Exception {
        PauseStore pauses = new SqlPauseStore(gateway.installation().store().database());
        Pause pause = new Pause(server, null, "bo@example.com");
        try {
            JsonNode result = Agent.of(gateway.client("bo@example.com", server), era)
                    .call(ASKS_NAME, Map.of(), question -> {
                        pauses.add(new PauseStore.Entry(pause, "pat@example.com", Instant.now(), ""));
                        return accept("Never sent");
                    });

            assertThat(result.at("/content/0/text").asString()).contains("may have run", "paused");
            assertThat(Stream.of("", "tools/call")
                            .flatMap(method -> upstreams.get(server).http.received(method).stream()))
                    .noneMatch(request -> request.body().contains("Never sent"));
        } finally {
            pauses.remove(pause);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"legacy", "modern"})
    void aStateContinuesOnlyItsOwnRequestAndOnlyOnce(String server) {
        Agent ana = ana("modern", server);
        JsonNode asked = ana.request("tools/call", Map.of("name", ASKS_NAME, "arguments", Map.of("n", 1)))
                .result();
        Map<String, Object> retry = Map.of(
                "name", ASKS_NAME,
                "arguments", Map.of("n", 1),
                "requestState", asked.get("requestState"),
                "inputResponses",
                        Map.of(
                                asked.get("inputRequests")
                                        .propertyNames()
                                        .iterator()
                                        .next(),
                                accept("Ana")));

        assertThat(List.of(
                        Agent.of(gateway.client("bo@example.com", server), "modern")
                                .request("tools/call", retry),
                        ana("modern", server.equals("legacy") ? "modern" : "legacy")
                                .request("tools/call", retry),
                        ana.request("tools/call", with(retry, "arguments", Map.of("n", 2))),
                        ana.request("tools/call", with(retry, "name", "test_simple_text"))))
                .allSatisfy(refused -> assertThat(refused.errorCode()).isEqualTo(-32602));
        Answer unanswered = ana.request("tools/call", with(retry, "inputResponses", Map.of()));
        assertThat(unanswered.result().get("inputRequests")).isEqualTo(asked.get("inputRequests"));
        assertThat(ana.request("tools/call", retry).error().toString()).contains("has been used");
        assertThat(ana.request(
                                "tools/call",
                                with(retry, "requestState", unanswered.result().get("requestState")))
                        .text())
                .contains("Ana");
    }

    @ParameterizedTest
    @ValueSource(strings = {"legacy", "modern"})
    void onlyTheSessionThatWasAskedCanAnswer(String server) throws Exception {
        Agent ana = ana("legacy", server);
        try (Agent.Events events = ana.open("tools/call", Map.of("name", ASKS_NAME))) {
            JsonNode question = events.next();
            Agent.of(gateway.client("bo@example.com", server), "legacy").answer(question, accept("Bo"));
            ana("legacy", server).answer(question, accept("Another window"));
            ana.answer(question, accept("Ana"));

            assertThat(events.next().toString()).contains("Ana");
        }
    }

    private static Map<String, Object> with(Map<String, Object> params, String key, Object value) {
        Map<String, Object> changed = new HashMap<>(params);
        changed.put(key, value);
        return changed;
    }

    private static long loggedFor(String user) {
        return gateway.calls().stream()
                .filter(call -> call.path("caller").asString().equals(user))
                .count();
    }
}
