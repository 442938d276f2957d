package dev.sluice.policy.detect;

/** United States social security numbers, and Spain's DNI and NIE. */
final class NationalIds {
    private static final Layout[] SSN = Layout.all("###-##-####", "### ## ####", "###.##.####");
    private static final Layout[] NEVER_ISSUED = Layout.all("000", "666", "###_00", "###_##_0000");
    private static final Layout BARE_SSN = new Layout("#########");
    private static final Layout[] DNI = Layout.all("########", "##.###.###");
    private static final Layout NIE = new Layout("#######");
    private static final String CHECK_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE";

    private NationalIds() {}

    static int ssnEnd(FlatText text, int start) {
        int end = Layout.standingAlone(SSN, text, start);
        if (end == Layout.NONE) {
            end = BARE_SSN.end(text, start);
            return end != Layout.NONE && Layout.isLabelled(text, start, "ssn") ? end : Layout.NONE;
        }
        for (Layout unused : NEVER_ISSUED) {
            if (unused.end(text, start) != Layout.NONE) {
                return Layout.NONE;
            }
        }
        return end;
    }

    static int dniEnd(FlatText text, int start) {
        int end = Layout.standingAlone(DNI, text, start);
        return end == Layout.NONE ? end : checked(text, 0, start, end);
    }

    static int nieEnd(FlatText text, int start) {
        int series = "XYZ".indexOf(Ascii.upper(text.at(start)));
        int digits = Layout.isSeparator(text.at(start + 1)) ? start + 2 : start + 1;
        int end = series < 0 || Ascii.isAlphanumeric(text.at(start - 1)) ? Layout.NONE : NIE.end(text, digits);
        return end == Layout.NONE ? end : checked(text, series, digits, end);
    }

    /** The end of the check letter, if the right one follows. After a space, a small letter is a word. */
    private static int checked(FlatText text, int leadingDigit, int start, int end) {
        int number = leadingDigit;
        for (int i = start; i < end; i++) {
            number = Ascii.isDigit(text.at(i)) ? number * 10 + text.at(i) - '0' : number;
        }
        int at = text.at(end) == '-' || text.at(end) == ' ' ? end + 1 : end;
        int letter = text.at(end) == ' ' ? text.at(at) : Ascii.upper(text.at(at));
        boolean fits = letter == CHECK_LETTERS.charAt(number % 23) && !Ascii.isAlphanumeric(text.at(at + 1));
        return fits ? at + 1 : Layout.NONE;
    }
}
