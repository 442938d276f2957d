package dev.sluice.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spaces that come with text pasted from a page or a chat. They look like plain ones, and YAML takes them for letters. */
final class OddSpaces {
    private static final String ODD = "[\\p{Zs}\\u200b&&[^ ]]";
    private static final Pattern ANYWHERE = Pattern.compile(ODD);
    private static final Pattern IN_SYNTAX = Pattern.compile("^[ -]*+%1$s|[:,]%1$s|%1$s:".formatted(ODD));

    private OddSpaces() {}

    static boolean areIn(String key) {
        return ANYWHERE.matcher(key).find();
    }

    /** To end an error with. Empty unless one stands where YAML needs a plain space. */
    static String hint(byte[] yaml) {
        List<String> lines = new String(yaml, UTF_8).lines().toList();
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).strip().startsWith("#")
                        && IN_SYNTAX.matcher(lines.get(i)).find())
                .mapToObj(i ->
                        " (line %d has a no-break space or the like; replace it with a plain space)".formatted(i + 1))
                .findFirst()
                .orElse("");
    }
}
