package dev.sluice.core.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Checks a message in one pass, noting where the members of its outer objects lie. */
public final class JsonReader {
    /** For what an upstream sends: well-formed, and no more is asked of it. */
    public static final JsonReader LENIENT = new JsonReader(StreamReadConstraints.DEFAULT_MAX_DEPTH, false);

    private final JsonFactory factory;
    private final int maxDepth;

    private JsonReader(int maxDepth, boolean refuseDuplicates) {
        this.maxDepth = maxDepth;
        this.factory = new SkimmingParser.Factory(JsonFactory.builder()
                .configure(StreamReadFeature.STRICT_DUPLICATE_DETECTION, refuseDuplicates)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build()));
    }

    /** For what a client sends. Parsers disagree on a repeated key, so policy could see one value and the tool another. */
    public static JsonReader strict(int maxDepth) {
        return new JsonReader(maxDepth, true);
    }

    /**
     * Reads a whole message.
     *
     * @param levels how many levels of objects to index now, because the caller is about to look into them
     * @throws MalformedJsonException unless the bytes are exactly one JSON value
     */
    public RawJson read(byte[] bytes, int levels) {
        return read(bytes, 0, bytes.length, levels);
    }

    RawJson read(byte[] bytes, int start, int end, int levels) {
        try (SkimmingParser parser = parser(bytes, start, end)) {
            if (parser.nextToken() == null) {
                throw new MalformedJsonException("it is empty");
            }
            RawJson value = new Scan(parser, bytes, start, end).value(levels);
            if (parser.currentToken() != null) {
                throw new MalformedJsonException("more follows the first value");
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw new MalformedJsonException(
                    e.getOriginalMessage().contains("nesting depth")
                            ? "its nesting depth is over the limit of %d (max.json_depth)".formatted(maxDepth)
                            : "a number or a key is too long");
        } catch (JacksonException e) {
            throw new MalformedJsonException(e.getOriginalMessage());
        }
    }

    List<RawJson> readElements(byte[] bytes, int start, int end) {
        try (SkimmingParser parser = parser(bytes, start, end)) {
            Scan scan = new Scan(parser, bytes, start, end);
            List<RawJson> elements = new ArrayList<>();
            parser.nextToken();
            parser.nextToken();
            while (parser.currentToken() != JsonToken.END_ARRAY) {
                elements.add(scan.value(0));
            }
            return elements;
        }
    }

    SkimmingParser parser(byte[] bytes, int start, int end) {
        return (SkimmingParser) factory.createParser(ObjectReadContext.empty(), bytes, start, end - start);
    }

    private static final class Scan {
        private final SkimmingParser parser;
        private final byte[] bytes;
        private final int start;
        private final int end;

        Scan(SkimmingParser parser, byte[] bytes, int start, int end) {
            this.parser = parser;
            this.bytes = bytes;
            this.start = start;
            this.end = end;
        }

        /** Reads the value at the current token and stops on the token after it. */
        RawJson value(int levels) {
            int from = tokenStart();
            Map<String, RawJson> members = null;
            if (levels > 0 && parser.currentToken() == JsonToken.START_OBJECT) {
                members = members(levels - 1);
            } else {
                parser.skipChildren();
            }
            // Asking the parser where a string ends would decode it; the next token's start tells as much.
            int to = parser.nextToken() == null ? end : tokenStart();
            while (bytes[to - 1] == ',' || (bytes[to - 1] & 0xff) <= ' ') {
                to--;
            }
            return new RawJson(bytes, from, to, members);
        }

        private Map<String, RawJson> members(int levels) {
            Map<String, RawJson> members = new LinkedHashMap<>(8);
            parser.nextToken();
            while (parser.currentToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                members.put(name, value(levels));
            }
            return members;
        }

        private int tokenStart() {
            return start + parser.tokenOffset();
        }
    }
}
