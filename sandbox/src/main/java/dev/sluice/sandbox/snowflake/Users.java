package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.warehouse.Role;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The account's users and the roles they hold, the default one first. */
final class Users {
    private final Map<String, CopyOnWriteArrayList<Role>> roles = new TreeMap<>(Map.of(
            "ANA", holding(Role.ANALYST_EMEA, Role.ANALYST_APAC),
            "BEN", holding(Role.ANALYST_AMER),
            "GWEN", holding(Role.GOVERNANCE),
            "PAT", holding(Role.PLATFORM)));

    private static CopyOnWriteArrayList<Role> holding(Role... roles) {
        return new CopyOnWriteArrayList<>(roles);
    }

    Set<String> names() {
        return roles.keySet();
    }

    /** The user under their default role. */
    Caller caller(String user) {
        return new Caller(user.toUpperCase(Locale.ROOT), rolesOf(user).get(0), true);
    }

    /** The user under the named role, if they hold it. */
    Optional<Caller> caller(String user, String role) {
        return Role.named(role)
                .filter(rolesOf(user)::contains)
                .map(held -> new Caller(caller(user).user(), held, false));
    }

    void grant(String user, Role role) {
        rolesOf(user).addIfAbsent(role);
    }

    private CopyOnWriteArrayList<Role> rolesOf(String user) {
        CopyOnWriteArrayList<Role> held = roles.get(user.toUpperCase(Locale.ROOT));
        if (held == null) {
            throw new IllegalArgumentException("the sandbox's users are " + names());
        }
        return held;
    }
}
