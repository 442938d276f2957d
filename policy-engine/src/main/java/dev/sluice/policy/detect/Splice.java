package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.RawJson;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Copies a text's source with some stretches replaced. They must come in order. */
final class Splice {
    private final FlatText text;
    private final Map<String, byte[]> labels = new HashMap<>();
    private byte[] out;
    private int size;
    private int copied;
    private int position;
    private int mark;
    private int keys;
    private int stretchEnd;
    private boolean isStructure;

    Splice(FlatText text) {
        this.text = text;
        this.out = new byte[text.source.length];
    }

    /** Puts the kind's name in place of the value: in quotes if the value had none, as a number has not. */
    void mask(String kind, int start, int end, boolean isBare) {
        int from = start;
        int to = end;
        if (isBare || isInBareNumber(start)) {
            while (!isBare && Ascii.isInNumber(text.at(from - 1))) {
                from--;
            }
            while (!isBare && Ascii.isInNumber(text.at(to))) {
                to++;
            }
            String quote = quote(text.depthAfter(text.markBefore(from)));
            replace(from, to, (quote + "[" + kind + "]" + quote).getBytes(UTF_8));
        } else if (text.at(end) == '"' && text.at(text.skipSpace(end + 1, 1)) == ':' && ++keys > 1) {
            // Equal keys would lose all their values but one.
            replace(from, to, ("[" + kind + "-" + keys + "]").getBytes(UTF_8));
        } else {
            replace(from, to, labels.computeIfAbsent(kind, name -> ("[" + name + "]").getBytes(UTF_8)));
        }
    }

    /** How far the text has been replaced. */
    int position() {
        return position;
    }

    private boolean isInBareNumber(int start) {
        if (text.at(start - 1) == '"' || !Ascii.isInNumber(text.at(start))) {
            return false;
        }
        if (start >= stretchEnd) {
            int from = start;
            while (from > 0 && text.at(from - 1) != '"') {
                from--;
            }
            stretchEnd = start;
            while (stretchEnd < text.length && text.at(stretchEnd) != '"') {
                stretchEnd++;
            }
            isStructure = text.isStructure(from, stretchEnd);
        }
        return isStructure;
    }

    /** Deep down, spelling the backslashes out is shorter than doubling them. */
    private static String quote(int depth) {
        return depth < 5 ? "\\".repeat((1 << depth) - 1) + '"' : '\\' + "u005c".repeat(depth - 1) + "u0022";
    }

    void replace(int start, int end, byte[] replacement) {
        write(text.source, copied, sourceOffset(start) - copied);
        write(replacement, 0, replacement.length);
        copied = sourceOffset(end);
        position = end;
    }

    RawJson finish() {
        write(text.source, copied, text.sourceLength - copied);
        return RawJson.trusted(out, size);
    }

    private int sourceOffset(int at) {
        mark = text.markBefore(at, mark);
        return text.sourceOffset(at, mark);
    }

    private void write(byte[] bytes, int offset, int length) {
        if (size + length > out.length) {
            out = Arrays.copyOf(out, Math.max(size + length, out.length * 2));
        }
        System.arraycopy(bytes, offset, out, size, length);
        size += length;
    }
}
