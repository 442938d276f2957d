package dev.sluice.core.identity;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A person or a virtual account.
 *
 * @param id opaque and permanent
 * @param name an email address in lower case, or {@code account:NAME}
 */
public record User(String id, String name) {
    public static final String ACCOUNT_PREFIX = "account:";

    private static final Pattern EMAIL = Pattern.compile("[^\\s@:,\\p{C}\\p{Z}]{1,64}@[^\\s@:,\\p{C}\\p{Z}]{1,255}");
    private static final Pattern ASCII_CAPITALS = Pattern.compile("[A-Z]+");

    /** Only ASCII is folded: by Unicode's rules the Kelvin sign would turn a look-alike address into the real one. */
    public static String email(String written) {
        String email = written.strip();
        if (!EMAIL.matcher(email).matches()) {
            throw new IllegalArgumentException("must be an email address, as in ana@example.com");
        }
        return ASCII_CAPITALS.matcher(email).replaceAll(run -> run.group().toLowerCase(Locale.ROOT));
    }

    public boolean isAccount() {
        return name.startsWith(ACCOUNT_PREFIX);
    }
}
