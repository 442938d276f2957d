package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A modern client's call, over as many requests as it takes. A question ends the current request with
 * {@code input_required}, and the next one brings the answers. Its state is touched on one event loop only.
 */
final class Turns extends Conversation {
    private final Continuations continuations;
    private final Message first;
    private final Executor loop;
    private final List<Question> open = new ArrayList<>();
    private final Map<String, RawJson> given;

    private CompletableFuture<JsonText> turn = new CompletableFuture<>();
    private CompletableFuture<JsonText> result = new CompletableFuture<>();

    private record Question(Map<String, RawJson> requests, CompletableFuture<RawJson> answers) {}

    /** A client may answer before it is asked. That counts for the first question alone. */
    Turns(Continuations continuations, Post post, Message request, Peer peer) {
        super(post, request, peer);
        this.continuations = continuations;
        this.first = request;
        this.loop = post.exchange().loop();
        this.given = new HashMap<>(answersIn(request));
    }

    static Map<String, RawJson> answersIn(Message request) {
        RawJson answers = request.params().get("inputResponses");
        if (!(answers.isNull() || answers.isObject())
                || !answers.members().values().stream().allMatch(RawJson::isObject)) {
            throw RpcException.invalidParams("params.inputResponses must be an object of objects.");
        }
        return answers.members();
    }

    @Override
    CompletableFuture<JsonText> reply(CompletableFuture<JsonText> outcome) {
        CompletableFuture<JsonText> firstTurn = turn;
        var unused = outcome.whenCompleteAsync(
                (answer, failure) -> {
                    result = outcome;
                    advance();
                },
                loop);
        return firstTurn;
    }

    @Override
    public CompletableFuture<RawJson> ask(RawJson requests) {
        Question question = new Question(requests.members(), new CompletableFuture<>());
        loop.execute(() -> {
            open.add(question);
            advance();
        });
        return question.answers();
    }

    CompletableFuture<JsonText> resume(Post post, Message request, Peer peer) {
        CompletableFuture<JsonText> next = new CompletableFuture<>();
        moveTo(post, request, peer);
        execution().setReading(true);
        loop.execute(() -> {
            turn = next;
            given.putAll(answersIn(request));
            advance();
        });
        return next;
    }

    private void advance() {
        if (turn.isDone()) {
            return;
        }
        if (result.isDone()) {
            var unused = result.handle(
                    (answer, failure) -> failure == null ? turn.complete(answer) : turn.completeExceptionally(failure));
            return;
        }
        open.removeIf(this::settle);
        Map<String, RawJson> asked = new LinkedHashMap<>();
        open.forEach(question -> asked.putAll(question.requests()));
        given.keySet().retainAll(asked.keySet());
        asked.keySet().removeAll(given.keySet());
        if (!asked.isEmpty()) {
            try {
                turn.complete(Results.inputRequired(asked, continuations.park(this, first)));
            } catch (ProblemException full) {
                open.forEach(question -> question.answers().completeExceptionally(full));
                open.clear();
            }
        }
    }

    /** Whether all of it is answered. What is missing is asked for again. */
    private boolean settle(Question question) {
        if (!given.keySet().containsAll(question.requests().keySet())) {
            return false;
        }
        ObjectText answers = new ObjectText();
        question.requests().keySet().forEach(key -> answers.put(key, requireNonNull(given.remove(key))));
        question.answers().complete(RawJson.of(answers));
        return true;
    }
}
