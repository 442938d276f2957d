package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Principals;

/** Who holds each role on a server. No role includes another, and nobody holds one by default. */
public record Access(Principals users, Principals managers, Principals approvers) {
    static final Access NOBODY = new Access(Principals.NOBODY, Principals.NOBODY, Principals.NOBODY);

    static Access read(Section access, Directory directory) {
        return new Access(
                directory.principals(access, "users"),
                directory.principals(access, "managers"),
                directory.principals(access, "approvers"));
    }

    Access and(Access inherited) {
        return new Access(
                users.and(inherited.users), managers.and(inherited.managers), approvers.and(inherited.approvers));
    }
}
