package dev.sluice.policy.detect;

/** Numbers that are written as telephone numbers are. A bare run of digits is an id unless it is labelled. */
final class Phones {
    private static final int FEWEST_DIGITS = 8;
    private static final int MOST_DIGITS = 15;
    private static final int NORTH_AMERICAN_DIGITS = 11;

    private static final Layout[] BRACKETED = Layout.all("(###)_###_####", "(###)###_####", "(###) #######");

    /** By the length of the first group. */
    private static final Layout[][] GROUPED = {
        {},
        Layout.all("1_###_###_####"),
        Layout.all("##-###-###-####", "0# ## ## ## ##"),
        Layout.all("###_###_####", "### ## ## ##", "6## ### ###", "0## #### ####"),
        {},
        Layout.all("07### ######")
    };

    private Phones() {}

    static int bracketedEnd(FlatText text, int start) {
        return Layout.standingAlone(BRACKETED, text, start);
    }

    static int nationalEnd(FlatText text, int start, int run) {
        if (run < GROUPED.length) {
            return Layout.standingAlone(GROUPED[run], text, start);
        }
        boolean isLabelled = Layout.isLabelled(text, start, "phone") || Layout.isLabelled(text, start, "mobile");
        return isLabelled ? start + run : Layout.NONE;
    }

    static int internationalEnd(FlatText text, int plus) {
        if (Ascii.isDigit(text.at(plus - 1)) || text.at(plus + 1) == '0') {
            return Layout.NONE;
        }
        int most = text.at(plus + 1) == '1' ? NORTH_AMERICAN_DIGITS : MOST_DIGITS;
        int end = Layout.NONE;
        int digits = 0;
        int i = plus + 1;
        for (int group = 0; Ascii.isDigit(text.at(i)); group++) {
            int from = i;
            while (Ascii.isDigit(text.at(i))) {
                i++;
            }
            digits += i - from;
            if (digits > most) {
                break;
            }
            if (group == 1 && text.at(from - 1) == '.' && text.at(i) != '.') {
                return Layout.NONE; // a signed amount
            }
            end = digits >= FEWEST_DIGITS ? i : end;
            i += text.at(i) == ')' ? 1 : 0;
            i += Layout.isSeparator(text.at(i)) ? 1 : 0;
            i += text.at(i) == '(' ? 1 : 0;
        }
        return end;
    }
}
