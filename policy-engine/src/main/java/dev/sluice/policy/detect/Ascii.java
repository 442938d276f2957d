package dev.sluice.policy.detect;

/** Classes of bytes. Unlike {@link Character}'s, none includes anything beyond ASCII. */
final class Ascii {
    private Ascii() {}

    static boolean isDigit(int c) {
        return (char) (c - '0') < 10;
    }

    static boolean isLetter(int c) {
        return (char) ((c | 0x20) - 'a') < 26;
    }

    static boolean isAlphanumeric(int c) {
        return isDigit(c) || isLetter(c);
    }

    static boolean isSpace(int c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    static boolean isInNumber(int c) {
        return isDigit(c) || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E';
    }

    static boolean isPunctuation(int c) {
        return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
    }

    /** For a letter. */
    static int upper(int c) {
        return c & ~0x20;
    }
}
