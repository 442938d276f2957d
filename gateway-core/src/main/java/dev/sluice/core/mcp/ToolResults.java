package dev.sluice.core.mcp;

import dev.sluice.core.config.Values;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What Sluice itself says to a tool call. It is all in the text, because models never see {@code _meta}. */
public final class ToolResults {
    public static final String REASON = "sluice/reason";
    public static final String APPROVAL_STATUS = "approval_status";

    private ToolResults() {}

    /** Never has {@code structuredContent}: with {@code isError}, that is what clients accept for any output schema. */
    public static RawJson of(Problem problem) {
        return RawJson.of(saying(problem.text(), true)
                .put(Mcp.META, new ObjectText().put(REASON, Values.label(problem.reason()))));
    }

    public static ObjectText saying(String text, boolean isError) {
        return new ObjectText()
                .put("content", new ArrayText(List.of(textBlock(text))))
                .put("isError", isError);
    }

    public static boolean isError(RawJson result) {
        return result.get("isError").isTrue();
    }

    /** The text blocks of a result, joined. */
    public static String text(RawJson result) {
        return result.get("content").elements().stream()
                .map(block -> block.get("text").string())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n"));
    }

    /** The result as it was, with one more text block. */
    public static RawJson adding(RawJson result, String text) {
        List<JsonText> blocks = new ArrayList<>(result.get("content").elements());
        blocks.add(textBlock(text));
        return RawJson.of(ObjectText.copyOf(result, "content"::equals).put("content", new ArrayText(blocks)));
    }

    public static JsonText textBlock(String text) {
        return new ObjectText().put("type", "text").put("text", text);
    }
}
