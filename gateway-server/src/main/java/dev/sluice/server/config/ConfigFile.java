package dev.sluice.server.config;

import static java.util.Objects.requireNonNull;

import dev.sluice.admin.config.Documents;
import dev.sluice.admin.config.FileEdition;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A YAML file as a document, with its references expanded and the line of every key remembered. Scalars stay text until
 * a setting says what they are, so that a client id such as {@code 0123} is not taken for a number.
 */
public final class ConfigFile {
    private static final int MAX_BYTES = 32 << 20;
    private static final int MAX_VALUES = 2_000_000;
    private static final int MAX_DEPTH = 32;

    private final Path file;
    private final Map<String, String> environment;
    private final Stamps stamps;
    private final Map<List<String>, Integer> lines = new HashMap<>();
    private final boolean isWhole;
    private final byte[] text;
    private final ObjectNode written;
    private final ObjectNode document;

    public ConfigFile(Path file, Map<String, String> environment) {
        this(file, environment, new Stamps(), true);
    }

    private ConfigFile(Path file, Map<String, String> environment, Stamps stamps, boolean isWhole) {
        this.isWhole = isWhole;
        this.file = file;
        this.environment = environment;
        this.stamps = stamps;
        stamps.note(file);
        this.text = bytes();
        JsonNode root = compose()
                .map(node -> convert(node, List.of()))
                .filter(node -> !node.isNull())
                .orElseGet(Json::object);
        if (!(root instanceof ObjectNode mapping)) {
            throw error(List.of(), "must be a mapping of keys to values");
        }
        this.written = mapping;
        References references = new References(directory(), environment, stamps);
        this.document = Documents.mapScalars(written, (path, value) -> expand(references, path, value));
    }

    /** The process settings alone, whatever is wrong with the other keys. */
    static ConfigFile processSettingsOf(Path file, Map<String, String> environment) {
        return new ConfigFile(file, environment, new Stamps(), false);
    }

    boolean isWhole() {
        return isWhole;
    }

    /** The stamps are filled in even if it cannot be read. */
    ConfigFile readAgain(Stamps fresh) {
        return new ConfigFile(file, environment, fresh, isWhole);
    }

    Stamps stamps() {
        return stamps;
    }

    /** The sections that replicas share. */
    FileEdition edition() {
        return new FileEdition(
                written.deepCopy().remove(Settings.KEYS), document.deepCopy().remove(Settings.KEYS));
    }

    /** The rest. */
    ObjectNode processSettings() {
        return document.deepCopy().retain(Settings.KEYS);
    }

    /** Whether it may be the first part of a save that has stalled: it has lost its end, or stops in mid-line. */
    boolean looksCutShort(ConfigFile earlier) {
        return (text.length < earlier.text.length && Arrays.mismatch(text, earlier.text) == text.length)
                || (earlier.endsItsLine() && !endsItsLine());
    }

    /** Relative paths in the file start here. */
    public Path directory() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    public <T> T read(Function<Section, T> reader) {
        try {
            return Section.read(document, reader);
        } catch (ConfigException e) {
            throw located(e);
        }
    }

    /** The file and the line of a key, or of the nearest key above it. */
    public String where(List<String> path) {
        Integer line = lines.get(path);
        return line != null
                ? file + ":" + line
                : path.isEmpty() ? file.toString() : where(path.subList(0, path.size() - 1));
    }

    private boolean endsItsLine() {
        return text.length > 0 && text[text.length - 1] == '\n';
    }

    private byte[] bytes() {
        try (InputStream yaml = Files.newInputStream(file)) {
            byte[] bytes = yaml.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new SetupException("%s is over the limit of %s".formatted(file, Units.formatBytes(MAX_BYTES)));
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new SetupException(
                    file + " does not exist. Write one with 'sluice init', or name another with --config.");
        } catch (IOException e) {
            throw new SetupException("%s cannot be read: %s".formatted(file, e.getMessage()));
        }
    }

    private Optional<Node> compose() {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(MAX_BYTES)
                .setMaxAliasesForCollections(MAX_VALUES)
                .build();
        try {
            return new Compose(settings).composeInputStream(new ByteArrayInputStream(text));
        } catch (MarkedYamlEngineException e) {
            // The parser's own message quotes the line, which may hold a secret.
            throw new SetupException("%s:%d: not valid YAML: %s%s"
                            .formatted(
                                    file,
                                    line(e.getProblemMark()),
                                    e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ",
                                    e.getProblem())
                    + OddSpaces.hint(text));
        } catch (YamlEngineException e) {
            throw new SetupException("%s cannot be read: %s"
                    .formatted(
                            file,
                            e.getCause() instanceof CharacterCodingException
                                    ? "it is not UTF-8; save it as that"
                                    : e.getMessage()));
        }
    }

    private JsonNode convert(Node node, List<String> path) {
        if (path.size() > MAX_DEPTH || lines.size() > MAX_VALUES) {
            throw error(List.of(), "nests too deeply or repeats too much; does an alias refer to itself?");
        }
        if (node instanceof MappingNode mapping) {
            ObjectNode object = Json.object();
            for (NodeTuple entry : mapping.getValue()) {
                if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                    throw error(path, "has a key that is not text; is a value missing its quotes?");
                }
                if (!isWhole && path.isEmpty() && !Settings.mayBeKey(key.getValue())) {
                    continue;
                }
                List<String> child = enter(path, key.getValue(), key);
                if (key.isPlain() && OddSpaces.areIn(key.getValue())) {
                    // Not quoted in the message, since the key may have swallowed its value.
                    throw new SetupException(
                            where(child) + ": a key holds a no-break space or the like; replace it with a plain space");
                }
                if (object.replace(key.getValue(), convert(entry.getValueNode(), child)) != null) {
                    throw error(child, "is given twice");
                }
            }
            return object;
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = Json.array();
            sequence.getValue()
                    .forEach(element ->
                            array.add(convert(element, enter(path, Integer.toString(array.size()), element))));
            return array;
        }
        return node.getTag().equals(Tag.NULL)
                ? Json.MAPPER.nullNode()
                : Json.MAPPER.stringNode(((ScalarNode) node).getValue());
    }

    private JsonNode expand(References references, List<String> path, JsonNode value) {
        try {
            return Json.MAPPER.stringNode(references.expand(value.stringValue()));
        } catch (IllegalArgumentException e) {
            throw error(path, String.valueOf(e.getMessage()));
        }
    }

    private List<String> enter(List<String> path, String key, Node node) {
        List<String> child = Stream.concat(path.stream(), Stream.of(key)).toList();
        lines.put(child, line(node.getStartMark()));
        return child;
    }

    private SetupException error(List<String> path, String complaint) {
        return located(new ConfigException(path, complaint));
    }

    private SetupException located(ConfigException e) {
        return new SetupException(where(e.path()) + ": " + e.getMessage() + OddSpaces.hint(text));
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }
}
