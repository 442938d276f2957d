package dev.sluice.snowflake.api;

import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.upstream.Transport;
import dev.sluice.core.vault.Credential;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** One whole answer of the SQL API. */
record Reply(int status, JsonNode body) {
    private static final int MAX_QUOTED = 1_000;

    /** Collects one from the transport. */
    static final class Collector implements Transport.Receiver {
        final CompletableFuture<Reply> reply = new CompletableFuture<>();

        private int status;
        private byte[] body = new byte[0];

        @Override
        public void onHead(Transport.Head head) {
            status = head.status();
        }

        @Override
        public void onMessage(byte[] message) {
            body = message;
        }

        @Override
        public void onEnd() {
            reply.complete(new Reply(status, Json.readOrMissing(body)));
        }

        @Override
        public void onFailure(Transport.Failure failure) {
            reply.completeExceptionally(new SqlApiException("the SQL API gave no answer: " + failure.detail()));
        }
    }

    Rejection rejection(Credential credential) {
        return new Rejection(
                status,
                Excerpt.of(credential.blankOutOf(text("code")), 40),
                Excerpt.of(credential.blankOutOf(text("message")), MAX_QUOTED),
                null);
    }

    String text(String field) {
        return body.path(field).asString("");
    }
}
