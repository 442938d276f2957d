package dev.sluice.core.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.vault.Blanks;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The upstream answered with a failed status or a JSON-RPC error. */
final class RejectedException extends RuntimeException {
    private static final int MAX_QUOTED = 1_000;

    /** A tree takes many times the memory of its text. */
    private static final int MAX_TREE_BYTES = 1 << 20;

    private static final Pattern ONE_PLAIN_LINE = Pattern.compile("[\\w :.,'-]{1,100}");

    private final Rejection rejection;
    private final JsonNode body;

    /** Reads JSON-RPC's error, or the flat {@code {code, message}} that REST front ends give. Other bodies say nothing, unless they give a 400's reason in a few words. */
    RejectedException(Transport.Head head, byte[] reply, Blanks blanks) {
        super("Rejected with status " + head.status(), null, false, false);
        this.body = blanks.outOf(reply.length <= MAX_TREE_BYTES ? Json.readOrMissing(reply) : outline(reply));
        JsonNode error = body.path("error").isObject() ? body.path("error") : body;
        String message = error.path("message").asString("");
        if (message.isEmpty() && head.status() == 400) {
            message = body.isMissingNode()
                    ? blanks.outOf(plainLine(reply))
                    : body.path("error").stringValue("");
        }
        this.rejection = new Rejection(
                head.status(),
                Excerpt.of(error.path("code").asString(""), 40),
                Quotation.of(message, MAX_QUOTED),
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

    /** The error's code and message alone. */
    private static JsonNode outline(byte[] reply) {
        try {
            RawJson error = JsonReader.LENIENT.read(reply, 2).get("error");
            ObjectNode outline = Json.object();
            outline.putObject("error")
                    .put("message", error.get("message").string())
                    .set(
                            "code",
                            error.get("code").isInteger() ? error.get("code").tree() : null);
            return outline;
        } catch (MalformedJsonException e) {
            return Json.MAPPER.missingNode();
        }
    }

    private static String plainLine(byte[] reply) {
        String text = new String(reply, UTF_8).strip();
        return ONE_PLAIN_LINE.matcher(text).matches() ? text : "";
    }
}
