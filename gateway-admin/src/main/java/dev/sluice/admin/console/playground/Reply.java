package dev.sluice.admin.console.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.console.Words;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** What a call gave, cut to what a page can hold. The tone is a class of the stylesheet. */
public record Reply(String verdict, String tone, String text, String approvalId, List<Table> tables, String raw) {
    private static final int MOST_CHARACTERS = 200_000;
    private static final int MOST_ROWS = 500;
    private static final int LONGEST_CELL = 2_000;

    /** A Snowflake result set. A cell is empty for NULL. */
    public record Table(List<Column> columns, List<List<Optional<String>>> rows, int total) {}

    public record Column(String name, String type) {}

    static Reply of(RawJson result) {
        List<Table> tables = new ArrayList<>();
        StringJoiner text = new StringJoiner("\n\n");
        for (JsonNode block : result.tree().path("content")) {
            String words = block.path("text").asString("");
            JsonNode set = Json.readOrMissing(words.getBytes(UTF_8)).path("result_set");
            if (set.at("/resultSetMetaData/rowType").isArray()) {
                tables.add(table(set));
            } else if (!words.isEmpty()) {
                text.add(words);
            }
        }
        RawJson meta = result.get(Mcp.META);
        String approval = meta.get(ToolResults.APPROVAL_STATUS).string();
        String reason = meta.get(ToolResults.REASON).string();
        boolean held = "pending".equals(approval);
        String verdict = held
                ? "Held for approval"
                : reason != null
                        ? Words.sentence(reason.replace('_', ' '))
                        : approval != null
                                ? Words.sentence(approval.replace('_', ' '))
                                : ToolResults.isError(result) ? "Tool error" : "Succeeded";
        return new Reply(
                verdict,
                held ? "warn" : ToolResults.isError(result) ? "bad" : "good",
                cut(text.toString()),
                requireNonNullElse(meta.get("approval_id").string(), ""),
                tables,
                cut(Words.pretty(result.tree())));
    }

    static Reply of(RpcException error) {
        return new Reply(
                "Error",
                "bad",
                cut(String.valueOf(error.getMessage())),
                "",
                List.of(),
                cut(Words.pretty(RawJson.of(error.toJson()).tree())));
    }

    private static Table table(JsonNode set) {
        return new Table(
                set.at("/resultSetMetaData/rowType")
                        .valueStream()
                        .map(column -> new Column(
                                column.path("name").asString(""),
                                column.path("type").asString("")))
                        .toList(),
                set.path("data")
                        .valueStream()
                        .limit(MOST_ROWS)
                        .map(row -> row.valueStream().map(Reply::cell).toList())
                        .toList(),
                set.path("data").size());
    }

    private static Optional<String> cell(JsonNode value) {
        return value.isNull()
                ? Optional.empty()
                : Optional.of(Excerpt.cut(value.isString() ? value.asString() : value.toString(), LONGEST_CELL));
    }

    private static String cut(String text) {
        return Excerpt.cut(text, MOST_CHARACTERS);
    }
}
