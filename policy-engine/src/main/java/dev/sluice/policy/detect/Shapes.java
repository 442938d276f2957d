package dev.sluice.policy.detect;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Finds personal data. Every such value has an {@code @} or a run of digits, and a run's length and neighbours say which
 * few shapes to try. Each try reads a bounded stretch.
 */
final class Shapes {
    private static final IntPredicate DIGIT = Ascii::isDigit;
    private static final IntPredicate DIGIT_OR_DOT = DIGIT.or(Clue.anyOf("."));
    private static final IntPredicate LETTER = Ascii::isLetter;

    /** Every shape has one of these, at its {@code @} or first digit. Dates, amounts and short ids have none. */
    static final List<Clue> CLUES = List.of(
            Clue.at(Clue.anyOf("@")),
            // A telephone's country or area code.
            Clue.at(DIGIT).after(Clue.anyOf("+(")),
            // An IBAN's check digits.
            Clue.at(DIGIT, DIGIT).after(DIGIT.or(LETTER).negate(), LETTER, LETTER),
            // An NIE.
            Clue.at().then(7, DIGIT).after(Clue.anyOf("XYZxyz").or(Layout::isSeparator)),
            // Eight digits or more, or a DNI with dots.
            Clue.at(DIGIT, DIGIT, DIGIT_OR_DOT, DIGIT, DIGIT, DIGIT, DIGIT_OR_DOT, DIGIT)
                    .after(DIGIT.negate()),
            // Any other groups of digits, which are longer than a date.
            Clue.at(DIGIT).then(10, DIGIT.or(Layout::isSeparator)).after(DIGIT.negate()));

    private final FlatText text;
    private final Set<Detector> wanted;
    private final List<Finding> found;
    private int resume;
    private int foundUpTo;

    Shapes(FlatText text, Set<Detector> wanted, List<Finding> found) {
        this.text = text;
        this.wanted = wanted;
        this.found = found;
    }

    /** Looks at each of the places, which are where a run of digits starts or an {@code @} is. */
    void find(BitSet places) {
        for (int at = places.nextSetBit(0); at >= 0; at = places.nextSetBit(resume)) {
            resume = at + 1;
            if (text.at(at) == '@') {
                email(at);
            } else {
                while (Ascii.isDigit(text.at(resume))) {
                    resume++;
                }
                digits(at, resume - at);
            }
        }
    }

    private void email(int at) {
        int start = Emails.start(text, at);
        if (start < at) {
            add(Detector.EMAIL, start, Emails.end(text, at));
        }
    }

    private boolean digits(int at, int run) {
        int before = text.at(at - 1);
        if (Ascii.isLetter(before)) {
            return (run >= 2 && add(Detector.IBAN, at - 2, Ibans.end(text, at - 2)))
                    || (run == 7 && add(Detector.ES_ID, at - 1, NationalIds.nieEnd(text, at - 1)));
        }
        if (before == '+' && add(Detector.PHONE, at - 1, Phones.internationalEnd(text, at - 1))) {
            // Its length is unknown, so its last groups may be the first of another value.
            resume = at + run;
            return true;
        }
        if (before == '(' && run == 3 && add(Detector.PHONE, at - 1, Phones.bracketedEnd(text, at - 1))) {
            return true;
        }
        if (run < 7 && !(Layout.isSeparator(text.at(at + run)) && Ascii.isDigit(text.at(at + run + 2)))) {
            return false; // a short run counts only as the first of several groups
        }
        return switch (run) {
            case 1, 5 -> phone(at, run);
            case 2 -> phone(at, run) || add(Detector.ES_ID, at, NationalIds.dniEnd(text, at));
            case 3, 9 -> add(Detector.SSN, at, NationalIds.ssnEnd(text, at)) || phone(at, run);
            case 7 -> add(Detector.ES_ID, at - 2, NationalIds.nieEnd(text, at - 2));
            case 8 -> add(Detector.ES_ID, at, NationalIds.dniEnd(text, at));
            case 10, 11 -> phone(at, run);
            case 4, 12, 13, 14, 15, 16, 17, 18, 19 -> add(Detector.CARD, at, Cards.end(text, at, run));
            default -> false;
        };
    }

    private boolean phone(int at, int run) {
        return add(Detector.PHONE, at, Phones.nationalEnd(text, at, run));
    }

    private boolean add(Detector detector, int start, int end) {
        if (end == Layout.NONE || end <= foundUpTo || !wanted.contains(detector)) {
            return false;
        }
        found.add(new Finding(detector.kind, start, end));
        resume = end;
        foundUpTo = end;
        return true;
    }
}
