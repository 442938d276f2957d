package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.policy.secrets.SecretScanner;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Runs {@link SecretScanner}, and fits what it finds to the JSON string that it lies in. */
final class Secrets {
    static final List<Clue> CLUES = List.of(
            Clue.at(Clue.anyOf("=")),
            Clue.at(Clue.anyOf(":"), Clue.anyOf(SecretScanner.AFTER_COLON)),
            Clue.at(inPrefix(0), inPrefix(1), inPrefix(2)).after(c -> !Ascii.isAlphanumeric(c)));

    private Secrets() {}

    private static IntPredicate inPrefix(int index) {
        return Clue.anyOf(SecretScanner.prefixes()
                .map(prefix -> prefix.substring(index, index + 1))
                .collect(Collectors.joining()));
    }

    static void find(FlatText text, BitSet places, List<Finding> found) {
        if (places.isEmpty()) {
            return;
        }

        // One character a byte, so that positions agree.
        String characters = new String(text.bytes, 0, text.length, ISO_8859_1);
        int end = 0;
        for (int at = places.nextSetBit(0); at >= 0; at = places.nextSetBit(Math.max(at + 1, end))) {
            var span = SecretScanner.at(characters, at);
            if (span == null) {
                continue;
            }
            int mark = text.markBefore(span.start());
            // A quoted secret may have quotes of its own, which look like its end once they are unescaped.
            boolean isQuoted = text.at(span.start() - 1) == '"' && text.at(span.end()) == '"';
            end = text.closingQuote(mark, text.depthAfter(mark), isQuoted ? text.length : span.end());
            if (end > span.start()) {
                found.add(new Finding(Detector.SECRET.kind, span.start(), end));
            }
        }
    }
}
