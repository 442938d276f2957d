package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;

/**
 * A well-formed JSON value, as a slice of the message it came in. Passing it on changes no digit, escape or unknown
 * field. Looking into it is lenient: a member that is not there is {@link #ABSENT}, which has no members either.
 */
public final class RawJson implements JsonText {
    public static final RawJson ABSENT = trusted("null");
    public static final RawJson NULL = trusted("null");
    public static final RawJson TRUE = trusted("true");
    public static final RawJson FALSE = trusted("false");
    public static final RawJson EMPTY_OBJECT = trusted("{}");

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final @Nullable Map<String, RawJson> members;

    RawJson(byte[] bytes, int start, int end, @Nullable Map<String, RawJson> members) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.members = members;
    }

    public static RawJson of(String text) {
        if (isPlain(text)) {
            return trusted('"' + text + '"');
        }
        StringBuilder quoted = new StringBuilder(text.length() + 16).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return trusted(quoted.append('"').toString());
    }

    public static RawJson of(long number) {
        return trusted(Long.toString(number));
    }

    public static RawJson of(JsonNode tree) {
        return wrap(Json.MAPPER.writeValueAsBytes(tree));
    }

    public static RawJson of(JsonText text) {
        return text instanceof RawJson raw ? raw : wrap(text.toBytes());
    }

    /** Text that is known to be one JSON value, with no white space before it. */
    public static RawJson trusted(String json) {
        return wrap(json.getBytes(UTF_8));
    }

    /** The same, in the first bytes of an array that nobody will change. */
    public static RawJson trusted(byte[] json, int length) {
        return new RawJson(json, 0, length, null);
    }

    private static RawJson wrap(byte[] json) {
        return new RawJson(json, 0, json.length, null);
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // ABSENT and NULL differ only by identity
    public boolean isPresent() {
        return this != ABSENT;
    }

    /** True when absent, too. */
    public boolean isNull() {
        return bytes[start] == 'n';
    }

    public boolean isTrue() {
        return bytes[start] == 't';
    }

    public boolean isObject() {
        return bytes[start] == '{';
    }

    public boolean isArray() {
        return bytes[start] == '[';
    }

    public boolean isString() {
        return bytes[start] == '"';
    }

    public boolean isInteger() {
        int digits = bytes[start] == '-' ? start + 1 : start;
        while (digits < end && bytes[digits] >= '0' && bytes[digits] <= '9') {
            digits++;
        }
        return digits == end;
    }

    public RawJson get(String name) {
        return members().getOrDefault(name, ABSENT);
    }

    /** In document order. Below the levels that were indexed when parsing, each call reads the slice again. */
    public Map<String, RawJson> members() {
        if (members != null) {
            return members;
        }
        return isObject() ? JsonReader.LENIENT.read(bytes, start, end, 1).members() : Map.of();
    }

    public List<RawJson> elements() {
        return isArray() ? JsonReader.LENIENT.readElements(bytes, start, end) : List.of();
    }

    /** The decoded text, if this is a string. */
    public @Nullable String string() {
        if (!isString()) {
            return null;
        }
        String text = new String(bytes, start + 1, length() - 2, UTF_8);
        return text.indexOf('\\') < 0 ? text : tree().stringValue();
    }

    /** The first bytes as they were written, for a look at a large value without decoding it. */
    public String head(int maxBytes) {
        return new String(bytes, start, Math.min(maxBytes, length()), UTF_8);
    }

    public JsonNode tree() {
        return Json.MAPPER.readTree(bytes, start, length());
    }

    public JsonParser parser() {
        return JsonReader.LENIENT.parser(bytes, start, end);
    }

    @Override
    public int length() {
        return end - start;
    }

    @Override
    public void writeTo(Sink sink) {
        sink.write(bytes, start, length());
    }

    /** Equal values are written alike, byte for byte. Compare {@link #tree()}s for equality as JSON. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RawJson that && Arrays.equals(bytes, start, end, that.bytes, that.start, that.end);
    }

    @Override
    public int hashCode() {
        return ByteBuffer.wrap(bytes, start, length()).hashCode();
    }

    @Override
    public String toString() {
        return head(length());
    }
}
