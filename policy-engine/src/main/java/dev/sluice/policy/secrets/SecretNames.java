package dev.sluice.policy.secrets;

import java.util.List;
import java.util.stream.IntStream;

/** Tells whether a key or a variable is named as a secret is: {@code password}, {@code X-Api-Key}, {@code AWS_SECRET_KEY}. */
final class SecretNames {
    private static final List<String> ENDINGS = List.of(
            "password",
            "passwd",
            "pwd",
            "passphrase",
            "secret",
            "secretstring",
            "token",
            "apikey",
            "accesskey",
            "secretkey",
            "privatekey",
            "masterkey",
            "authorization",
            "credential",
            "credentials",
            "cookie");

    /** By the last two letters, which rule out most names at once. */
    private static final String[][] BY_LAST_LETTERS = IntStream.range(0, 1 << 10)
            .mapToObj(pair -> ENDINGS.stream()
                    .filter(ending -> lastLetters(ending, ending.length()) == pair)
                    .toArray(String[]::new))
            .toArray(String[][]::new);

    private SecretNames() {}

    /** Whether the name that ends before {@code end} is one, whatever its letter case and separators. */
    static boolean endsAt(String text, int end) {
        for (String ending : BY_LAST_LETTERS[lastLetters(text, end)]) {
            if (endsWith(text, end, ending)) {
                return true;
            }
        }
        return false;
    }

    private static int lastLetters(String text, int end) {
        int pair = 0;
        for (int at = end - 1, read = 0; at >= 0 && at >= end - 4 && read < 2; at--) {
            if (text.charAt(at) != '_' && text.charAt(at) != '-') {
                pair = pair << 5 | (Character.toLowerCase(text.charAt(at)) & 31);
                read++;
            }
        }
        return pair;
    }

    private static boolean endsWith(String text, int end, String ending) {
        int at = end - 1;
        for (int i = ending.length() - 1; i >= 0; i--, at--) {
            if (at >= 0 && (text.charAt(at) == '_' || text.charAt(at) == '-')) {
                at--;
            }
            if (at < 0 || Character.toLowerCase(text.charAt(at)) != ending.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
