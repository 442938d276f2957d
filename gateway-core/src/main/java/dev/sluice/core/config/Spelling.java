package dev.sluice.core.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Guesses what a misspelt name was meant to be. */
public final class Spelling {
    private static final int MOST_LISTED = 30;

    private Spelling() {}

    /** "did you mean 'x'?", or else what there is to choose from. */
    public static String suggest(String written, Collection<String> known) {
        if (known.isEmpty()) {
            return "none is defined";
        }
        return closest(written, known)
                .map("did you mean '%s'?"::formatted)
                .orElseGet(() -> known.stream()
                        .limit(MOST_LISTED)
                        .collect(Collectors.joining(", ", "choose from ", known.size() > MOST_LISTED ? ", …" : "")));
    }

    public static Optional<String> closest(String written, Collection<String> known) {
        var distance = new DamerauLevenshteinDistance(written.length() < 6 ? 1 : 2);
        Function<String, Integer> edits =
                name -> distance.apply(written.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return known.stream().filter(name -> edits.apply(name) >= 0).min(Comparator.comparing(edits));
    }
}
