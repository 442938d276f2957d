package dev.sluice.policy.detect;

/** Addresses, read outwards from the {@code @}. Neither direction passes another {@code @}, so the work is linear. */
final class Emails {
    /** A table, because names mix letters and digits in no order that a branch could predict. */
    private static final boolean[] IN_NAME = new boolean[256];

    static {
        for (int c = 0; c < IN_NAME.length; c++) {
            IN_NAME[c] = Ascii.isAlphanumeric(c) || "._-+%".indexOf(c) >= 0;
        }
    }

    private Emails() {}

    static int start(FlatText text, int at) {
        int start = at;
        while (true) {
            int c = text.at(start - 1);
            if (IN_NAME[c]) {
                start--;
            } else if (startsWideLetter(text.at(start - 2))) {
                start -= 2;
            } else if (c == '\'' && start < at && Ascii.isLetter(text.at(start - 2))) {
                start--;
            } else {
                return start;
            }
        }
    }

    /** After the last label that could be a top-level domain, or where the document is cut off. */
    static int end(FlatText text, int at) {
        int end = Layout.NONE;
        int label = at + 1;
        int i = label;
        while (true) {
            int c = text.at(i);
            if (Ascii.isLetter(c) || startsWideLetter(c)) {
                i += c < 0x80 ? 1 : 2;
                end = label > at + 1 && i - label >= 2 && !Ascii.isDigit(text.at(label)) ? i : end;
            } else if (Ascii.isDigit(c) || c == '-') {
                i++;
            } else if (c == '.' && i > label) {
                label = ++i;
            } else {
                return end != i && text.isCutAt(i) ? i : end;
            }
        }
    }

    /** Two bytes of UTF-8 hold the accented Latin, Greek, Cyrillic, Hebrew and Arabic letters. */
    private static boolean startsWideLetter(int c) {
        return c >= 0xc3 && c <= 0xdf;
    }
}
