package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.warehouse.Role;
import java.util.ArrayList;
import java.util.Set;
import java.util.function.Predicate;

/** What an authorization request asks for. An empty {@code role} means the user's default one. */
record Scope(boolean refreshToken, String role, boolean anyRole) {
    private static final String ROLE = "session:role:";
    private static final String ENCODED_ROLE = "session:role-encoded:";
    private static final Set<String> BLOCKED = Set.of("ACCOUNTADMIN", "SECURITYADMIN", "ORGADMIN", "GLOBALORGADMIN");

    static Scope parse(String text) {
        return parse(text, role -> Role.named(role).isPresent());
    }

    static Scope parse(String text, Predicate<String> exists) {
        boolean refreshToken = false;
        boolean anyRole = false;
        var roles = new ArrayList<String>();
        for (String scope : text.split(" ", -1)) {
            if (scope.equals("refresh_token")) {
                refreshToken = true;
            } else if (scope.equals("session:role-any")) {
                anyRole = true;
            } else if (scope.startsWith(ROLE)) {
                roles.add(scope.substring(ROLE.length()));
            } else if (scope.startsWith(ENCODED_ROLE)) {
                roles.add(Forms.decode(scope.substring(ENCODED_ROLE.length())));
            } else if (!scope.isEmpty()) {
                throw invalid(scope + " is unknown");
            }
        }
        if (roles.size() > 1) {
            throw invalid("it names more than one role");
        }
        if (roles.isEmpty() || roles.contains("all")) {
            return new Scope(refreshToken, "", anyRole);
        }
        String role = roles.get(0);
        if (BLOCKED.contains(role) || !exists.test(role)) {
            throw invalid("role " + role + (BLOCKED.contains(role) ? " is blocked for OAuth" : " does not exist"));
        }
        return new Scope(refreshToken, role, anyRole);
    }

    static Refusal invalid(String reason) {
        return new Refusal(400, "390308", "The requested scope is invalid: " + reason + ".");
    }

    /** The scope as it is reported back, with the role settled. */
    String granted(Caller caller) {
        return (refreshToken ? "refresh_token " : "") + ROLE + caller.roleName();
    }
}
