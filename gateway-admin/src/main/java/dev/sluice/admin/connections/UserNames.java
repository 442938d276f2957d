package dev.sluice.admin.connections;

import dev.sluice.admin.service.AdminException;
import dev.sluice.core.registry.Registry;

/** The users that a request names. */
final class UserNames {
    private UserNames() {}

    static String parse(Registry registry, String written) {
        try {
            return registry.directory().userName(written);
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid("user: " + e.getMessage());
        }
    }
}
