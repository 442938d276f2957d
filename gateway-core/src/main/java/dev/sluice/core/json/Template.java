package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** JSON that is always the same but for a few values, so that the rest is encoded once. */
public final class Template {
    private final List<byte[]> fixed;
    private final int fixedLength;

    /** Each question mark stands for a value. */
    public Template(String json) {
        this.fixed = Stream.of(json.split("\\?", -1))
                .map(part -> part.getBytes(UTF_8))
                .toList();
        this.fixedLength = fixed.stream().mapToInt(part -> part.length).sum();
    }

    public JsonText with(JsonText... values) {
        if (values.length != fixed.size() - 1) {
            throw new IllegalArgumentException("The template takes %d values".formatted(fixed.size() - 1));
        }
        return new JsonText() {
            @Override
            public int length() {
                int length = fixedLength;
                for (JsonText value : values) {
                    length += value.length();
                }
                return length;
            }

            @Override
            public void writeTo(Sink sink) {
                for (int i = 0; i < fixed.size(); i++) {
                    if (i > 0) {
                        values[i - 1].writeTo(sink);
                    }
                    sink.write(fixed.get(i), 0, fixed.get(i).length);
                }
            }
        };
    }
}
