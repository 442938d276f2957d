package dev.sluice.policy.detect;

import java.util.Locale;
import java.util.stream.Stream;

/** A way of writing a number: {@code #} is a digit, {@code _} a space, dash or dot, and anything else itself. */
record Layout(String form) {
    /** The end of a value that is not there. */
    static final int NONE = -1;

    private static final int LABEL_REACH = 20;

    static Layout[] all(String... forms) {
        return Stream.of(forms).map(Layout::new).toArray(Layout[]::new);
    }

    /** The end of the first layout that fits and is not part of a longer id or number. */
    static int standingAlone(Layout[] layouts, FlatText text, int start) {
        for (Layout layout : layouts) {
            int end = layout.end(text, start);
            if (end != NONE && !continues(text, start - 1, -1) && !continues(text, end, 1)) {
                return end;
            }
        }
        return NONE;
    }

    int end(FlatText text, int start) {
        for (int i = 0; i < form.length(); i++) {
            int c = text.at(start + i);
            char expected = form.charAt(i);
            if (expected == '#' ? !Ascii.isDigit(c) : expected == '_' ? !isSeparator(c) : c != expected) {
                return NONE;
            }
        }
        return start + form.length();
    }

    static boolean isSeparator(int c) {
        return c == ' ' || c == '-' || c == '.';
    }

    private static boolean continues(FlatText text, int at, int step) {
        int c = text.at(at);
        return Ascii.isDigit(c) || ((c == '-' || c == '.') && Ascii.isDigit(text.at(at + step)));
    }

    /** Whether the key or word just before a number has the label in it, as {@code "phone_number": } does. */
    static boolean isLabelled(FlatText text, int start, String label) {
        int end = start;
        while (end > start - LABEL_REACH && " \":=#'".indexOf(text.at(end - 1)) >= 0) {
            end--;
        }
        int from = end;
        while (from > end - LABEL_REACH && (Ascii.isLetter(text.at(from - 1)) || text.at(from - 1) == '_')) {
            from--;
        }
        if (from == end) {
            return false;
        }
        String word = text.string(from, end).toLowerCase(Locale.ROOT).replace("_", "");
        return word.endsWith(label) || word.endsWith(label + "number");
    }
}
