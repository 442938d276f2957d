package dev.sluice.admin.console.policies;

import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Words;
import dev.sluice.core.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One key of an entry's settings as a form shows it. A field that was not touched leaves its key exactly as it is.
 *
 * @param options for a choice; an empty one is the default
 */
public record Field(String key, String label, Type type, String hint, List<String> options) {
    private static final Pattern LIST_SEPARATOR = Pattern.compile("\\s*[,\\n]\\s*");

    public enum Type {
        TEXT,
        NUMBER,
        CODE,
        LIST,
        /** A list, or one of the options in its place. */
        LIST_OR_WORD,
        CHOICE,
        /** Never shown, and kept if it is left empty. */
        SECRET,
        /** A name and a regular expression on each line. */
        PATTERNS
    }

    static Field of(String key, String label, Type type, String hint, String... options) {
        return new Field(key, label, type, hint, List.of(options));
    }

    /** As text, to be read or edited. */
    public String shown(JsonNode settings) {
        JsonNode value = settings.path(key);
        if (type == Type.SECRET) {
            return "";
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(pattern -> pattern.getKey() + ": " + pattern.getValue().asString(""))
                    .collect(Collectors.joining("\n"));
        }
        return Words.setting(value);
    }

    void apply(String typed, ObjectNode settings) {
        if (typed.equals(shown(settings))) {
            return;
        }
        if (typed.isEmpty()) {
            settings.remove(key);
        } else if (type == Type.LIST || (type == Type.LIST_OR_WORD && !options.contains(typed))) {
            LIST_SEPARATOR.splitAsStream(typed).filter(item -> !item.isEmpty()).forEach(settings.putArray(key)::add);
        } else if (type == Type.PATTERNS) {
            settings.set(key, patterns(typed, settings.path(key)));
        } else if (type == Type.NUMBER && typed.matches("[0-9]{1,15}(\\.[0-9]{1,9})?")) {
            settings.put(key, new BigDecimal(typed));
        } else {
            settings.put(key, typed);
        }
    }

    private ObjectNode patterns(String typed, JsonNode saved) {
        ObjectNode patterns = Json.object();
        for (String line : typed.lines().filter(line -> !line.isBlank()).toList()) {
            String[] parts = line.split(":", 2);
            if (parts.length < 2 || patterns.has(parts[0].strip())) {
                throw new FieldException(key, "each line needs a name of its own, a colon and a pattern");
            }
            // Space at a pattern's ends counts, but cannot be told from layout on a line.
            String kept = saved.path(parts[0].strip()).asString("");
            patterns.put(parts[0].strip(), kept.strip().equals(parts[1].strip()) ? kept : parts[1].strip());
        }
        return patterns;
    }
}
