package dev.sluice.core.problem;

import java.util.regex.Pattern;

/** Somebody else's words, made fit to quote in a message or a log. */
public final class Excerpt {
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]+");

    private Excerpt() {}

    /** On one line, and marked if it was cut. */
    public static String of(String text, int maxLength) {
        return INVISIBLE.matcher(cut(text, maxLength)).replaceAll(" ").strip();
    }

    public static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        boolean splitsPair = Character.isHighSurrogate(text.charAt(maxLength - 1));
        return text.substring(0, splitsPair ? maxLength - 1 : maxLength) + "…";
    }
}
