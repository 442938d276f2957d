package dev.sluice.server.cli;

import dev.sluice.core.json.Json;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.json.JsonWriteFeature;

/** Quotes text for the commented YAML that commands write. A JSON string is a YAML string too. */
final class Yaml {
    private static final Pattern PLAIN =
            Pattern.compile("(?i)(?!(null|true|false|yes|no|on|off)$)[a-z_][\\w.@/:-]*(?<!:)");

    /** YAML forbids these even in a comment, or some of its readers end a line at them. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

    private Yaml() {}

    static String comment(String text) {
        return ("# " + UNPRINTABLE.matcher(text).replaceAll(" ")).stripTrailing();
    }

    static String key(String text) {
        return PLAIN.matcher(text).matches()
                ? text
                : Json.MAPPER
                        .writer()
                        .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .writeValueAsString(text)
                        .replace("\177", "\\u007F");
    }

    /** A value that would read as a reference is escaped, so that it comes back as the same text. */
    static String scalar(String text) {
        return key(text.replaceAll("\\$\\{(env|file):[^}]*}", "\\$$0"));
    }

    static String list(Collection<String> values) {
        return values.stream().map(Yaml::scalar).collect(Collectors.joining(", ", "[", "]"));
    }
}
