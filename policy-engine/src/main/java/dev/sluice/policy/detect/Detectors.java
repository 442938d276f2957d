package dev.sluice.policy.detect;

import java.util.List;
import java.util.Set;

/** What to look for. */
public record Detectors(Set<Detector> builtIn, List<CustomPattern> patterns, Columns columns) {
    public boolean isEmpty() {
        return builtIn.isEmpty() && patterns.isEmpty() && columns.isEmpty();
    }

    void find(FlatText text, List<Finding> found) {
        if (!builtIn.isEmpty()) {
            Sieve sieve = new Sieve(text);
            new Shapes(text, builtIn, found).find(sieve.shapes);
            if (builtIn.contains(Detector.SECRET)) {
                Secrets.find(text, sieve.secrets, found);
            }
        }
        if (!patterns.isEmpty()) {
            Pieces.of(text, (start, end) -> patterns.forEach(pattern -> pattern.find(text, start, end, found)));
        }
        if (!columns.isEmpty()) {
            new ResultSets(columns, found).find(Tokens.of(text));
        }
    }
}
