package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.warehouse.Role;

/** Who a request runs as. With {@code anyRole}, the credential allows every role that the user holds. {@code role} decides the rows. */
record Caller(String user, Role role, boolean anyRole, String roleName) {
    Caller(String user, Role role, boolean anyRole) {
        this(user, role, anyRole, role.name());
    }
}
