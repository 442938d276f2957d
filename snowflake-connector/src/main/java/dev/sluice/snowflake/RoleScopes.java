package dev.sluice.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Snowflake's OAuth scopes, in which a session's role is asked for and granted. */
final class RoleScopes {
    private static final String REFRESH = "refresh_token";
    private static final String ROLE = "session:role:";
    private static final String ENCODED_ROLE = "session:role-encoded:";
    private static final Pattern UNQUOTED = Pattern.compile("[A-Za-z_][A-Za-z0-9_$]*");

    /** Snowflake's OAuth blocks these by default, and an agent should never hold one. */
    private static final Set<String> ADMIN_ROLES =
            Set.of("ACCOUNTADMIN", "SECURITYADMIN", "ORGADMIN", "GLOBALORGADMIN");

    private RoleScopes() {}

    /** Configured scopes replace the default, since an external provider does not know {@code refresh_token}. */
    static List<String> request(List<String> configured, @Nullable String role) {
        List<String> scopes = new ArrayList<>(configured.isEmpty() ? List.of(REFRESH) : configured);
        if (role != null) {
            if (granted(String.join(" ", configured)).isPresent()) {
                throw new IllegalArgumentException("'scopes' names a role too; keep one of them");
            }
            scopes.add(scopeFor(role));
        }
        return List.copyOf(scopes);
    }

    static Optional<String> granted(String scopes) {
        return Stream.of(scopes.split(" "))
                .flatMap(scope -> roleIn(scope).stream())
                .findFirst();
    }

    /** The scope is case-sensitive, so the name is resolved as SQL would: to upper case unless it is quoted. */
    static String scopeFor(String role) {
        String name = UNQUOTED.matcher(role).matches()
                ? role.toUpperCase(Locale.ROOT)
                : role.replaceFirst("^\"(.+)\"$", "$1");
        if (ADMIN_ROLES.contains(name)) {
            throw new IllegalArgumentException(
                    "Snowflake blocks %s for OAuth; use a role made for agents".formatted(name));
        }
        return UNQUOTED.matcher(name).matches()
                ? ROLE + name
                : ENCODED_ROLE + URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    private static Optional<String> roleIn(String scope) {
        if (scope.startsWith(ENCODED_ROLE)) {
            try {
                return Optional.of(URLDecoder.decode(scope.substring(ENCODED_ROLE.length()), UTF_8));
            } catch (IllegalArgumentException malformed) {
                // The role is only reported, so one that cannot be read must not spoil the consent.
                return Optional.empty();
            }
        }
        // "all" stands for the user's default role, whichever that is.
        return scope.startsWith(ROLE) && !scope.equals(ROLE + "all")
                ? Optional.of(scope.substring(ROLE.length()))
                : Optional.empty();
    }
}
