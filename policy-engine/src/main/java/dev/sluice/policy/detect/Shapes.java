package dev.sluice.policy.detect;

import java.util.List;
import java.util.Set;

/**
 * The one pass that finds personal data. Every such value has an {@code @} or a run of digits, so nothing else is looked
 * at, and a run's length and neighbours say which few shapes to try. Each try reads a bounded stretch.
 */
final class Shapes {
    private static final boolean[] TRIGGERS = new boolean[256];

    static {
        "0123456789@".chars().forEach(c -> TRIGGERS[c] = true);
    }

    private final FlatText text;
    private final Set<Detector> wanted;
    private final List<Finding> found;
    private int resume;

    Shapes(FlatText text, Set<Detector> wanted, List<Finding> found) {
        this.text = text;
        this.wanted = wanted;
        this.found = found;
    }

    void find() {
        byte[] bytes = text.bytes;
        int length = text.length;
        for (int i = nextTrigger(bytes, 0, length); i < length; i = nextTrigger(bytes, resume, length)) {
            int end = i + 1;
            if (bytes[i] == '@') {
                resume = end;
                email(i);
            } else {
                while (end < length && Ascii.isDigit(bytes[end])) {
                    end++;
                }
                resume = end;
                digits(i, end - i);
            }
        }
    }

    private static int nextTrigger(byte[] bytes, int from, int length) {
        for (int i = from; i < length; i++) {
            if (TRIGGERS[bytes[i] & 0xff]) {
                return i;
            }
        }
        return length;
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
        if (end == Layout.NONE || !wanted.contains(detector)) {
            return false;
        }
        found.add(new Finding(detector.kind, start, end));
        resume = end;
        return true;
    }
}
