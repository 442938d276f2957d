package dev.sluice.policy.detect;

import java.util.List;
import java.util.Set;

/** Payment card numbers: an issuer's prefix, a length that issuer uses, and Luhn's check digit. */
final class Cards {
    /** With fewer, what is left of a number that was cut off is more likely an id. */
    private static final int FEWEST_AT_A_CUT = 12;

    private static final Layout[] GROUPED = Layout.all(
            "####_####_####_####_###",
            "####_####_####_####",
            "####_####_####_###",
            "####_####_####_##",
            "####_####_####_#",
            "####_######_#####",
            "####_######_####");

    /** A range of the first four digits. */
    private record Issuer(int first, int last, Set<Integer> lengths) {}

    private static final Set<Integer> LONG = Set.of(16, 17, 18, 19);
    private static final List<Issuer> ISSUERS = List.of(
            new Issuer(4000, 4999, Set.of(13, 16, 19)), // Visa
            new Issuer(5000, 5899, Set.of(16)), // Mastercard, Maestro
            new Issuer(2221, 2720, Set.of(16)), // Mastercard
            new Issuer(2200, 2204, LONG), // Mir
            new Issuer(3400, 3499, Set.of(15)), // American Express
            new Issuer(3700, 3799, Set.of(15)),
            new Issuer(3000, 3059, Set.of(14, 16)), // Diners Club
            new Issuer(3600, 3699, Set.of(14, 16)),
            new Issuer(3800, 3999, Set.of(14, 16)),
            new Issuer(3528, 3589, LONG), // JCB
            new Issuer(6011, 6011, LONG), // Discover
            new Issuer(6200, 6599, LONG), // UnionPay, Discover
            new Issuer(6000, 6799, Set.of(16))); // RuPay, Maestro

    /** By the first four digits, a bit for each length in use. */
    private static final int[] LENGTHS = new int[10_000];

    static {
        for (Issuer issuer : ISSUERS) {
            for (int prefix = issuer.first; prefix <= issuer.last; prefix++) {
                for (int length : issuer.lengths) {
                    LENGTHS[prefix] |= 1 << length;
                }
            }
        }
    }

    private Cards() {}

    static int end(FlatText text, int start, int run) {
        if (run > 4) {
            int end = start + run;
            return !isInAmount(text, start, end) && isCard(text, start, end) ? end : Layout.NONE;
        }
        if (!Ascii.isDigit(text.at(start + 7))) {
            return Layout.NONE; // a date, as a rule
        }
        for (Layout layout : GROUPED) {
            int end = layout.end(text, start);
            if (end != Layout.NONE && !Ascii.isDigit(text.at(end)) && isCard(text, start, end)) {
                return end;
            }
        }
        return Layout.NONE;
    }

    /** A fraction of zeros does not count: that is how a card in a decimal column comes. */
    private static boolean isInAmount(FlatText text, int start, int end) {
        int before = text.at(start - 1);
        int earlier = text.at(start - 2);
        if ((before == '.' && Ascii.isDigit(earlier)) || (before == '-' && "\":[,".indexOf(earlier) >= 0)) {
            return true;
        }
        int i = end + 1;
        while (text.at(i) == '0') {
            i++;
        }
        return text.at(end) == '.' && Ascii.isDigit(text.at(i));
    }

    private static boolean isCard(FlatText text, int start, int end) {
        if (text.at(start) < '2' || Ascii.isLetter(text.at(end))) {
            return false;
        }
        int digits = 0;
        int sum = 0;
        for (int i = end - 1; i >= start; i--) {
            int digit = text.bytes[i] - '0';
            if (digit >= 0) {
                sum += digits++ % 2 == 0 ? digit : digit * 2 - digit / 5 * 9;
            }
        }
        boolean isCut = digits >= FEWEST_AT_A_CUT && digits < 16 && text.isCutAt(end);
        return (isCut || sum % 10 == 0) && isIssued(text, start, isCut ? 0 : digits);
    }

    /** A length of zero stands for any. */
    private static boolean isIssued(FlatText text, int start, int length) {
        int prefix = 0;
        for (int i = start; i < start + 4; i++) {
            prefix = prefix * 10 + text.bytes[i] - '0';
        }
        return length == 0 ? LENGTHS[prefix] != 0 : (LENGTHS[prefix] & 1 << length) != 0;
    }
}
