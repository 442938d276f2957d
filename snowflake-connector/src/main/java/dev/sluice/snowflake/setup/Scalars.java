package dev.sluice.snowflake.setup;

import dev.sluice.core.json.Json;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The configuration file keeps every scalar as text. In a free-form mapping this gives numbers and flags their types back. */
final class Scalars {
    private static final Pattern TYPED = Pattern.compile("true|false|-?(0|[1-9][0-9]{0,37})(\\.[0-9]{1,37})?");
    private static final Set<String> ALWAYS_TEXT = Set.of("name", "title", "description", "pattern", "required");
    private static final Set<String> AS_THE_SCHEMA_SAYS = Set.of("default", "const", "enum", "examples");

    private Scalars() {}

    static JsonNode retype(JsonNode value) {
        if (value.isArray()) {
            return Json.array().addAll(value.valueStream().map(Scalars::retype).toList());
        }
        if (value.isObject()) {
            boolean describesText = value.path("type").asString("").equals("string");
            ObjectNode typed = Json.object();
            value.forEachEntry((key, member) -> {
                boolean isText = ALWAYS_TEXT.contains(key) || (describesText && AS_THE_SCHEMA_SAYS.contains(key));
                typed.set(key, isText && !member.isObject() ? member : retype(member));
            });
            return typed;
        }
        return value.isString() && TYPED.matcher(value.stringValue()).matches()
                ? Json.MAPPER.readTree(value.stringValue())
                : value;
    }
}
