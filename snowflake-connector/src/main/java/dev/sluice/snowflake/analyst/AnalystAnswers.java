package dev.sluice.snowflake.analyst;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Analyst answers with JSON in a text block: its interpretation, and a statement unless it needs the question put better. */
public final class AnalystAnswers {
    private AnalystAnswers() {}

    public static Optional<String> statement(RawJson result) {
        return result.get("content").elements().stream()
                .map(block -> block.get("text").string())
                .filter(Objects::nonNull)
                .map(text -> Json.readOrMissing(text.getBytes(UTF_8)).findValue("statement"))
                .filter(statement -> statement != null && statement.isString())
                .map(JsonNode::stringValue)
                .filter(sql -> !sql.isBlank())
                .findFirst();
    }
}
