package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;

/** An array of values that are already JSON. */
public record ArrayText(List<? extends JsonText> elements) implements JsonText {
    private static final byte[] PUNCTUATION = "[,]".getBytes(US_ASCII);

    @Override
    public int length() {
        return Math.max(2, elements.size() + 1)
                + elements.stream().mapToInt(JsonText::length).sum();
    }

    @Override
    public void writeTo(Sink sink) {
        sink.write(PUNCTUATION, 0, 1);
        for (int i = 0; i < elements.size(); i++) {
            if (i > 0) {
                sink.write(PUNCTUATION, 1, 1);
            }
            elements.get(i).writeTo(sink);
        }
        sink.write(PUNCTUATION, 2, 1);
    }
}
