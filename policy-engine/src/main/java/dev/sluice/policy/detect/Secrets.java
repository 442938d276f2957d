package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.policy.secrets.SecretScanner;
import java.util.List;

/** Runs {@link SecretScanner}, and fits what it finds to the JSON string that it lies in. */
final class Secrets {
    private Secrets() {}

    static void find(FlatText text, List<Finding> found) {
        // One character a byte, so that positions agree.
        String characters = new String(text.bytes, 0, text.length, ISO_8859_1);
        int end = 0;
        for (var span = SecretScanner.find(characters, 0); span != null; span = SecretScanner.find(characters, end)) {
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
