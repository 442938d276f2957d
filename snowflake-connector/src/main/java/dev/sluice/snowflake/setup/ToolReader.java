package dev.sluice.snowflake.setup;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import dev.sluice.snowflake.account.ObjectName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads one of {@code snowflake.tools}, and fills in what a safe tool needs. */
final class ToolReader {
    private static final int DEFAULT_TIMEOUT_SECONDS = 120;
    private static final Function<String, Integer> SECONDS = Values.between(1, 604_800);
    private static final List<String> HINTS =
            List.of("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint");
    private static final Pattern MODEL_FILE = Pattern.compile("(?i)^\\s*@|\\.ya?ml\\s*$");
    private static final Pattern SIGNATURE = Pattern.compile("\\((?:[A-Za-z0-9_, ]|\\([0-9, ]+\\))*+\\)$");

    private enum Routine {
        FUNCTION,
        PROCEDURE
    }

    private final ObjectNode entry = Json.object();
    private final JsonNode written;
    private final ObjectName defaultWarehouse;
    private String signature = "";

    private ToolReader(JsonNode written, ObjectName defaultWarehouse) {
        this.written = written;
        this.defaultWarehouse = defaultWarehouse;
    }

    static DeclaredTool read(JsonNode written, ObjectName defaultWarehouse) {
        return Section.read(written, new ToolReader(written, defaultWarehouse)::read);
    }

    private DeclaredTool read(Section tool) {
        String name = tool.get("name", ToolReader::name);
        ToolType type = tool.get("type", Values.oneOf(ToolType.class));
        String title = tool.get("title", Values::text, name);
        entry.put("name", name)
                .put("type", type.name())
                .put("title", title)
                .put("description", tool.get("description", Values::text, title));
        if (type.hasObject()) {
            entry.put(
                    "identifier",
                    tool.get("identifier", text -> identifier(type, text.strip()))
                            .toString());
        }
        if (type == ToolType.GENERIC || type == ToolType.CORTEX_AGENT_RUN) {
            tool.findSection("annotations", ToolReader::hints).ifPresent(hints -> entry.set("annotations", hints));
        }
        switch (type) {
            case SYSTEM_EXECUTE_SQL -> entry.set("config", tool.section("config", this::sqlConfig));
            case GENERIC -> entry.set("config", tool.section("config", this::routineConfig));
            case CODING_AGENT -> freeForm(tool, "config", written).ifPresent(config -> entry.set("config", config));
            default -> {}
        }
        return new DeclaredTool(entry, signature);
    }

    private static String name(String text) {
        // For its refusals only: a tool's name keeps its letter case.
        var unused = ObjectName.parse(text);
        return text.strip();
    }

    private ObjectName identifier(ToolType type, String text) {
        if (type == ToolType.CORTEX_ANALYST_MESSAGE && MODEL_FILE.matcher(text).find()) {
            throw new IllegalArgumentException("is a semantic model file, and an MCP server takes only a semantic view;"
                    + " make one with SYSTEM$CREATE_SEMANTIC_VIEW_FROM_YAML");
        }
        Matcher arguments = SIGNATURE.matcher(text).region(Math.max(0, text.length() - 2_000), text.length());
        if (type == ToolType.GENERIC && arguments.find()) {
            signature = arguments.group().toUpperCase(Locale.ROOT);
        }
        return ObjectName.parseQualified(text.substring(0, text.length() - signature.length()));
    }

    private static ObjectNode hints(Section annotations) {
        ObjectNode hints = Json.object();
        HINTS.forEach(hint -> annotations.find(hint, Values::flag).ifPresent(value -> hints.put(hint, value)));
        return hints;
    }

    private ObjectNode sqlConfig(Section config) {
        return running(config).put("read_only", config.get("read_only", Values::flag, true));
    }

    private ObjectNode routineConfig(Section config) {
        ObjectNode read = running(config).put("type", Values.label(config.get("type", Values.oneOf(Routine.class))));
        freeForm(config, "input_schema", written.path("config")).ifPresent(schema -> read.set("input_schema", schema));
        return read;
    }

    private ObjectNode running(Section config) {
        return Json.object()
                .put(
                        "warehouse",
                        config.get("warehouse", ObjectName::parse, defaultWarehouse)
                                .toString())
                .put("query_timeout", config.get("query_timeout", SECONDS, DEFAULT_TIMEOUT_SECONDS));
    }

    private static Optional<JsonNode> freeForm(Section section, String key, JsonNode mapping) {
        if (section.has(key) && !mapping.path(key).isObject()) {
            throw section.error(key, "must be a mapping of keys to values");
        }
        return section.has(key) ? Optional.of(Scalars.retype(mapping.path(key))) : Optional.empty();
    }
}
