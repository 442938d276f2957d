package dev.sluice.core.upstream;

import dev.sluice.core.problem.Excerpt;

/** An upstream's words, cut between values: a guardrail would not know half a card number or address. */
final class Quotation {
    private Quotation() {}

    static String of(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return Excerpt.of(text, maxLength);
        }
        int end = maxLength;
        while (end > 0 && isInValue(text.charAt(end - 1))) {
            end--;
        }
        // The earlier groups of a number.
        while (end > 0 && (text.charAt(end - 1) == ' ' || Character.isDigit(text.charAt(end - 1)))) {
            end--;
        }
        return end == 0 ? "…" : Excerpt.of(text, end);
    }

    private static boolean isInValue(char c) {
        return Character.isLetterOrDigit(c) || "@.+-_%".indexOf(c) >= 0;
    }
}
