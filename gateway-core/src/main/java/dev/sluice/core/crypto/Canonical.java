package dev.sluice.core.crypto;

import dev.sluice.core.json.RawJson;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** Digests JSON so that equal values agree, however their keys are ordered, their numbers written or their text escaped. */
public final class Canonical {
    private Canonical() {}

    public static String digest(RawJson json) {
        StringBuilder canonical = new StringBuilder(json.length());
        write(json.tree(), canonical);
        return Digests.sha256(canonical.toString());
    }

    private static void write(JsonNode value, StringBuilder out) {
        out.append(value.getNodeType()).append('(');
        switch (value.getNodeType()) {
            case OBJECT ->
                new TreeSet<>(value.propertyNames()).forEach(name -> {
                    write(name, out);
                    write(value.get(name), out);
                });
            case ARRAY -> value.forEach(element -> write(element, out));
            case STRING -> write(value.stringValue(), out);
            case NUMBER -> out.append(value.decimalValue().stripTrailingZeros());
            default -> out.append(value);
        }
        out.append(')');
    }

    /** Surrogates are spelt out, since encoding would turn every unpaired one into the same question mark. */
    private static void write(String text, StringBuilder out) {
        out.append(text.length()).append(':');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSurrogate(c) || c == '\\') {
                out.append('\\').append((int) c).append(';');
            } else {
                out.append(c);
            }
        }
    }
}
