package dev.sluice.core.upstream;

import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.vault.Blanks;
import tools.jackson.databind.JsonNode;

/** The upstream answered with a failed status or a JSON-RPC error. */
final class RejectedException extends RuntimeException {
    private static final int MAX_QUOTED = 1_000;

    private final Rejection rejection;
    private final JsonNode body;

    /** Reads JSON-RPC's error, or the flat {@code {code, message}} that REST front ends give. Other bodies say nothing. */
    RejectedException(Transport.Head head, byte[] reply, Blanks blanks) {
        super("Rejected with status " + head.status(), null, false, false);
        this.body = blanks.outOf(Json.readOrMissing(reply));
        JsonNode error = body.path("error").isObject() ? body.path("error") : body;
        this.rejection = new Rejection(
                head.status(),
                Excerpt.of(error.path("code").asString(""), 40),
                Quotation.of(error.path("message").asString(""), MAX_QUOTED),
                head.header().apply("Retry-After"));
    }

    Rejection rejection() {
        return rejection;
    }

    /** The JSON-RPC error that the reply carried, or a missing node. Only a modern server has some go under 400 or 404. */
    JsonNode rpcError(boolean modern) {
        int status = rejection.status();
        return (status / 100 == 2 || (modern && (status == 400 || status == 404)))
                        && body.path("error").path("code").isInt()
                ? body.path("error")
                : Json.MAPPER.missingNode();
    }
}
