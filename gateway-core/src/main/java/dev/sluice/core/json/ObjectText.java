package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Builds an object from values that are already JSON. The caller keeps the names distinct. */
public final class ObjectText implements JsonText {
    private static final byte[] PUNCTUATION = "{:,}".getBytes(US_ASCII);

    private final List<JsonText> namesAndValues = new ArrayList<>();

    /** The members of {@code source}, untouched, less those whose name is {@code dropped}. */
    public static ObjectText copyOf(RawJson source, Predicate<String> dropped) {
        ObjectText copy = new ObjectText();
        source.members().forEach((name, value) -> {
            if (!dropped.test(name)) {
                copy.put(name, value);
            }
        });
        return copy;
    }

    public ObjectText put(String name, JsonText value) {
        namesAndValues.add(RawJson.of(name));
        namesAndValues.add(value);
        return this;
    }

    public ObjectText put(String name, String value) {
        return put(name, RawJson.of(value));
    }

    public ObjectText put(String name, long value) {
        return put(name, RawJson.of(value));
    }

    public ObjectText put(String name, boolean value) {
        return put(name, value ? RawJson.TRUE : RawJson.FALSE);
    }

    public boolean isEmpty() {
        return namesAndValues.isEmpty();
    }

    @Override
    public int length() {
        int length = Math.max(2, namesAndValues.size() + 1);
        for (JsonText part : namesAndValues) {
            length += part.length();
        }
        return length;
    }

    @Override
    public void writeTo(Sink sink) {
        sink.write(PUNCTUATION, 0, 1);
        for (int i = 0; i < namesAndValues.size(); i++) {
            if (i > 0) {
                sink.write(PUNCTUATION, i % 2 == 1 ? 1 : 2, 1);
            }
            namesAndValues.get(i).writeTo(sink);
        }
        sink.write(PUNCTUATION, 3, 1);
    }
}
