package dev.sluice.server.config;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Expands {@code ${env:NAME}} and {@code ${file:PATH}}, once: what they bring in is not looked at again. */
record References(Path directory, Map<String, String> environment, Stamps stamps) {
    /** A second {@code $} in front keeps one as it is written. */
    private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{(env|file):([^}]*)}");

    String expand(String text) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        reference.group(1).isEmpty()
                                ? resolve(reference.group(2), reference.group(3).strip())
                                : reference.group().substring(1)));
    }

    private String resolve(String kind, String name) {
        if (kind.equals("file")) {
            stamps.note(directory.resolve(name));
            return contents(directory.resolve(name));
        }
        String value = environment.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the environment variable %s is not set".formatted(name));
        }
        return value;
    }

    /** Editors add a final line break, and some a byte order mark; neither is part of a secret. */
    private static String contents(Path file) {
        try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString().strip();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "the file %s %s"
                            .formatted(
                                    file,
                                    e instanceof NoSuchFileException ? "does not exist" : "cannot be read as text"),
                    e);
        }
    }
}
