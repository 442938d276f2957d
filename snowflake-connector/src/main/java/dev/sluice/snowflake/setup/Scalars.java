package dev.sluice.snowflake.setup;

import dev.sluice.core.json.Json;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** The configuration file keeps every scalar as text. In a free-form mapping this gives numbers and flags their types back. */
final class Scalars {
    private static final Pattern FLAG = Pattern.compile("(?i)true|false");
    private static final Pattern NUMBER =
            Pattern.compile("-?((0|[1-9][0-9]{0,37})(\\.[0-9]{1,37})?|\\.[0-9]{1,37})([eE][-+]?[0-9]{1,2})?");
    private static final Set<String> ALWAYS_TEXT = Set.of("name", "title", "description", "pattern", "required");
    private static final Set<String> AS_THE_SCHEMA_SAYS = Set.of("default", "const", "enum", "examples");

    private Scalars() {}

    static JsonNode retype(JsonNode value) {
        if (value.isArray()) {
            return Json.array().addAll(value.valueStream().map(Scalars::retype).toList());
        }
        if (value.isObject()) {
            JsonNode type = value.path("type");
            boolean describesText = (type.isArray() ? type.valueStream() : Stream.of(type))
                    .anyMatch(each -> each.stringValue("").equals("string"));
            ObjectNode typed = Json.object();
            value.forEachEntry((key, member) -> {
                boolean isText = ALWAYS_TEXT.contains(key) || (describesText && AS_THE_SCHEMA_SAYS.contains(key));
                typed.set(key, isText && !member.isObject() ? member : retype(member));
            });
            return typed;
        }
        String text = value.stringValue("");
        if (FLAG.matcher(text).matches()) {
            return BooleanNode.valueOf(Boolean.parseBoolean(text));
        }
        return NUMBER.matcher(text).matches() ? Json.MAPPER.readTree(new BigDecimal(text).toPlainString()) : value;
    }
}
