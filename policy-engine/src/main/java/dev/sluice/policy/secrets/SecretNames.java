package dev.sluice.policy.secrets;

import java.util.List;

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

    private SecretNames() {}

    /** Whether the name that ends before {@code end} is one, whatever its letter case and separators. */
    static boolean endsAt(String text, int end) {
        for (String ending : ENDINGS) {
            if (endsWith(text, end, ending)) {
                return true;
            }
        }
        return false;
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
