package dev.sluice.core.sql;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spelling of names of up to three parts, each of them bare or in double quotes. */
public final class DottedNames {
    /** The schema that {@code DB..TABLE} leaves out. */
    public static final String DEFAULT_SCHEMA = "PUBLIC";

    private final Pattern name;

    /** Takes the regular expression that a part without quotes must match. */
    public DottedNames(String bare) {
        String part = "(" + bare + "|(?:\"[^\"]*+\")++)";
        name = Pattern.compile("(?:" + part + "\\.(?:" + part + "?(\\.))?)?" + part);
    }

    /** The parts as they are spelled, or none if the text is not a name. */
    public List<String> split(String text) {
        Matcher found = name.matcher(text.strip());
        if (!found.matches()) {
            return List.of();
        }
        if (found.group(3) != null) {
            return List.of(found.group(1), requireNonNullElse(found.group(2), DEFAULT_SCHEMA), found.group(4));
        }
        return found.group(1) == null ? List.of(found.group(4)) : List.of(found.group(1), found.group(4));
    }

    public static boolean isQuoted(String part) {
        return part.startsWith("\"");
    }

    public static String resolve(String part) {
        return isQuoted(part)
                ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
                : part.toUpperCase(Locale.ROOT);
    }
}
