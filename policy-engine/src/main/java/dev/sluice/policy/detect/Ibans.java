package dev.sluice.policy.detect;

import java.util.stream.IntStream;
import org.apache.commons.validator.routines.IBANValidator;

/** Bank account numbers of ISO 13616: a country, that country's length, and the checksum. */
final class Ibans {
    private static final int FEWEST_AT_A_CUT = 12;

    /** By the country's two letters; zero where there is no such country. */
    private static final int[] LENGTHS = IntStream.range(0, 26 * 26)
            .mapToObj(pair -> Character.toString('A' + pair / 26) + Character.toString('A' + pair % 26))
            .map(IBANValidator.getInstance()::getValidator)
            .mapToInt(country -> country == null ? 0 : country.getIbanLength())
            .toArray();

    private Ibans() {}

    static int end(FlatText text, int start) {
        if (!Ascii.isLetter(text.at(start)) || Ascii.isAlphanumeric(text.at(start - 1))) {
            return Layout.NONE;
        }
        int length = LENGTHS[(Ascii.upper(text.at(start)) - 'A') * 26 + Ascii.upper(text.at(start + 1)) - 'A'];
        if (length == 0) {
            return Layout.NONE;
        }
        long remainder = 0;
        int i = start + 4;
        for (int read = 4; read < length; read++, i++) {
            i += text.at(i) == ' ' ? 1 : 0;
            if (!Ascii.isAlphanumeric(text.at(i))) {
                return read >= FEWEST_AT_A_CUT && text.isCutAt(i) ? i : Layout.NONE;
            }
            remainder = append(remainder, text.at(i));
        }
        for (int moved = start; moved < start + 4; moved++) {
            remainder = append(remainder, text.at(moved));
        }
        return remainder % 97 == 1 && !Ascii.isAlphanumeric(text.at(i)) ? i : Layout.NONE;
    }

    private static long append(long number, int c) {
        long small = number < 1L << 55 ? number : number % 97;
        return Ascii.isDigit(c) ? small * 10 + c - '0' : small * 100 + Ascii.upper(c) - 'A' + 10;
    }
}
