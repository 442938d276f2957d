package dev.sluice.admin.tools;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** What accepting a changed definition would let through to models. */
public final class DefinitionDiff {
    private static final int CONTEXT_LINES = 2;
    private static final int WIDE_CONTEXT_LINES = 12;

    private DefinitionDiff() {}

    /** A unified diff, empty if nothing has changed. Non-ASCII is escaped, so that invisible instructions show. */
    public static List<String> of(StoredDefinition definition) {
        List<String> recorded = lines(requireNonNullElse(definition.recorded(), definition.latest()));
        return UnifiedDiffUtils.generateUnifiedDiff(
                "recorded", "upstream", recorded, DiffUtils.diff(recorded, lines(definition.latest())), CONTEXT_LINES);
    }

    /** The same of any two documents, without the two lines of heading. Null is one that does not exist. */
    public static List<String> between(@Nullable JsonNode before, @Nullable JsonNode after) {
        List<String> old = before == null ? List.of() : lines(before.toString());
        List<String> current = after == null ? List.of() : lines(after.toString());
        return UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, current), WIDE_CONTEXT_LINES)
                .stream()
                .skip(2)
                .toList();
    }

    private static List<String> lines(String json) {
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsString(Json.MAPPER.readTree(json))
                .lines()
                .toList();
    }
}
