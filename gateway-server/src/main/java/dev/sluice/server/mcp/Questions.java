package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Asks legacy clients: each question goes out on the stream of the call that it belongs to, and is answered in a POST. */
final class Questions {
    private final Map<RequestKey, Question> open = new ConcurrentHashMap<>();

    private record Question(Conversation conversation, CompletableFuture<RawJson> answer) {}

    Conversation begin(Post post, Message request, Peer peer) {
        return new Dialogue(post, request, peer);
    }

    /** Only the session that was asked can answer. The words of an error are not checked, so they go no further. */
    void answer(Post post, Peer peer, RawJson response) {
        Question question = open.remove(new RequestKey(post.visit(), peer, response.get("id")));
        if (question == null) {
            return;
        }
        question.conversation().heardFrom(post);
        if (response.get("result").isObject()) {
            question.answer().complete(response.get("result"));
        } else {
            question.answer().completeExceptionally(unanswered());
        }
    }

    private static RpcException unanswered() {
        return new RpcException(200, RpcException.INTERNAL_ERROR, "The client gave no answer.");
    }

    private final class Dialogue extends Conversation {
        private final Peer peer;
        private final CompletableFuture<Void> ended = new CompletableFuture<>();

        Dialogue(Post post, Message request, Peer peer) {
            super(post, request, peer);
            this.peer = peer;
        }

        @Override
        CompletableFuture<JsonText> reply(CompletableFuture<JsonText> result) {
            return result.whenComplete((answer, failure) -> ended.complete(null));
        }

        /** One at a time, since a person answers them. */
        @Override
        public CompletableFuture<RawJson> ask(RawJson requests) {
            CompletableFuture<ObjectText> answers = completedFuture(new ObjectText());
            for (Map.Entry<String, RawJson> entry : requests.members().entrySet()) {
                answers = answers.thenCompose(
                        all -> askOne(entry.getValue()).thenApply(answer -> all.put(entry.getKey(), answer)));
            }
            return answers.thenApply(RawJson::of);
        }

        private CompletableFuture<RawJson> askOne(RawJson request) {
            if (execution().isAbandoned() || !post().reply().takesEvents()) {
                return failedFuture(unanswered());
            }
            RawJson id = RawJson.of(Randoms.id());
            RequestKey key = new RequestKey(post().visit(), peer, id);
            Question question = new Question(this, new CompletableFuture<>());
            open.put(key, question);
            var unused = ended.thenRun(() -> {
                open.remove(key);
                question.answer().completeExceptionally(unanswered());
            });
            ObjectText params = ObjectText.copyOf(request.get("params"), name -> false);
            if (Ability.neededFor(request).equals(Optional.of(Ability.URL))
                    && !request.get("params").get(Mcp.ELICITATION_ID).isPresent()) {
                params.put(Mcp.ELICITATION_ID, id);
            }
            post().reply()
                    .notify(Rpc.request(id, requireNonNull(request.get("method").string()), params));
            return question.answer();
        }
    }
}
