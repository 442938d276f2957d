package dev.sluice.core.config;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.Json;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One mapping of a configuration document, as its records read it. Several modules may each read their own keys from
 * it; a key that none of them asked for is an error. Parsers complain with {@link IllegalArgumentException}, and the
 * section adds where.
 */
public final class Section {
    private final JsonNode node;
    private final List<String> path;
    private final Set<String> asked = new LinkedHashSet<>();
    private final Map<String, Section> children = new LinkedHashMap<>();

    private Section(JsonNode node, List<String> path) {
        if (!isAbsent(node) && !node.isObject()) {
            throw new ConfigException(path, "must be a mapping of keys to values");
        }
        this.node = node;
        this.path = path;
    }

    public static <T> T read(JsonNode document, Function<Section, T> reader) {
        Section root = new Section(document, List.of());
        T value = reader.apply(root);
        root.refuseUnknownKeys();
        return value;
    }

    private void refuseUnknownKeys() {
        for (String key : node.propertyNames()) {
            if (!asked.contains(key)) {
                throw unknown(key, asked);
            }
        }
        children.values().forEach(Section::refuseUnknownKeys);
    }

    public <T> T get(String key, Function<String, T> parser) {
        return find(key, parser).orElseThrow(() -> missing(key));
    }

    public <T> T get(String key, Function<String, T> parser, T fallback) {
        return find(key, parser).orElse(fallback);
    }

    public <T> Optional<T> find(String key, Function<String, T> parser) {
        JsonNode value = ask(key);
        return isAbsent(value) ? Optional.empty() : Optional.of(parse(value, child(path, key), parser));
    }

    /** A single value counts as a list of one. */
    public <T> List<T> list(String key, Function<String, T> parser) {
        JsonNode values = ask(key);
        if (!values.isArray()) {
            return find(key, parser).stream().toList();
        }
        return IntStream.range(0, values.size())
                .mapToObj(i -> parse(values.get(i), child(child(path, key), Integer.toString(i)), parser))
                .toList();
    }

    /** An absent section is read as an empty one, so that its defaults apply. */
    public <T> T section(String key, Function<Section, T> reader) {
        return reader.apply(children.computeIfAbsent(key, any -> new Section(ask(key), child(path, key))));
    }

    public <T> Optional<T> findSection(String key, Function<Section, T> reader) {
        return isAbsent(ask(key)) ? Optional.empty() : Optional.of(section(key, reader));
    }

    /** Sections under names of the user's choosing, in the order written. */
    public <T> Map<String, T> named(
            String key, UnaryOperator<String> nameParser, BiFunction<String, Section, T> reader) {
        return section(key, entries -> {
            Map<String, T> named = new LinkedHashMap<>();
            for (String written : entries.node.propertyNames()) {
                String name = parse(Json.MAPPER.stringNode(written), child(entries.path, written), nameParser);
                named.put(name, entries.section(written, entry -> reader.apply(name, entry)));
            }
            return Collections.unmodifiableMap(named);
        });
    }

    /** Single values under names of the user's choosing, in the order written. */
    public <T> List<T> namedValues(String key, UnaryOperator<String> nameParser, BiFunction<String, String, T> parser) {
        return section(
                key,
                entries -> entries.node.propertyNames().stream()
                        .map(name -> entries.get(name, value -> parser.apply(nameParser.apply(name), value)))
                        .toList());
    }

    public boolean has(String key) {
        return !isAbsent(ask(key));
    }

    /** For a list that stands for all when it is left out. With its last item commented out, it could mean all or none. */
    public boolean narrows(String key) {
        if (ask(key).isNull()) {
            throw error(key, "has no items, which could mean none or all; list some, or leave the key out for all");
        }
        return has(key);
    }

    public ConfigException error(String key, String complaint) {
        return new ConfigException(child(path, key), complaint);
    }

    /** A required key is usually missing because it is misspelt, and then that is the error to show. */
    public ConfigException missing(String key) {
        List<String> strangers = node.propertyNames().stream()
                .filter(written -> !asked.contains(written))
                .toList();
        return Spelling.closest(key, strangers)
                .map(written -> unknown(written, List.of(key)))
                .orElseGet(() -> error(key, "is required"));
    }

    private ConfigException unknown(String key, Collection<String> known) {
        return error(key, "unknown key; " + Spelling.suggest(key, known));
    }

    private JsonNode ask(String key) {
        asked.add(key);
        return node.path(key);
    }

    private static <T> T parse(JsonNode value, List<String> path, Function<String, T> parser) {
        if (value.isContainer() || value.isNull()) {
            throw new ConfigException(path, "must be a single value");
        }
        try {
            return parser.apply(value.asString());
        } catch (IllegalArgumentException e) {
            throw new ConfigException(path, requireNonNullElse(e.getMessage(), "is not valid"));
        }
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    private static List<String> child(List<String> path, String key) {
        return Stream.concat(path.stream(), Stream.of(key)).toList();
    }
}
