package dev.sluice.admin.tools;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.json.Json;
import java.util.List;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** What accepting a changed definition would let through to models. */
public final class DefinitionDiff {
    private static final int CONTEXT_LINES = 2;

    private DefinitionDiff() {}

    /** A unified diff, empty if nothing has changed. Non-ASCII is escaped, so that invisible instructions show. */
    public static List<String> of(StoredDefinition definition) {
        List<String> recorded = lines(requireNonNullElse(definition.recorded(), definition.latest()));
        return UnifiedDiffUtils.generateUnifiedDiff(
                "recorded", "upstream", recorded, DiffUtils.diff(recorded, lines(definition.latest())), CONTEXT_LINES);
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
