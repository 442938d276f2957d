package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** An operator's own kind of value. RE2 never backtracks, so no text can make a search take exponential time. */
public record CustomPattern(String name, Pattern pattern) {
    public static CustomPattern parse(String name, String expression) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("is not an RE2 pattern: " + e.getDescription(), e);
        }
        if (pattern.matches("")) {
            throw new IllegalArgumentException("matches empty text; it must need at least one character");
        }
        return new CustomPattern(name, pattern);
    }

    void find(FlatText text, int start, int end, List<Finding> found) {
        // Given bytes, RE2/J takes the place after any character beyond ASCII for the start of the text.
        String piece = text.string(start, end);
        Matcher matcher = pattern.matcher(piece);
        if (!matcher.find()) {
            return;
        }
        IntUnaryOperator offsets = byteOffsets(ByteBuffer.wrap(text.bytes, start, end - start), piece.length());
        do {
            if (matcher.end() > matcher.start()) {
                found.add(new Finding(name, offsets.applyAsInt(matcher.start()), offsets.applyAsInt(matcher.end())));
            }
        } while (matcher.find());
    }

    /** Where each character starts, for indexes that are asked for in rising order. */
    private static IntUnaryOperator byteOffsets(ByteBuffer bytes, int characters) {
        CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
        CharBuffer decoded = CharBuffer.allocate(characters);
        return index -> {
            decoder.decode(bytes, decoded.limit(index), true);
            return bytes.position();
        };
    }
}
