package dev.sluice.admin.api;

import dev.sluice.admin.service.Permissions;
import java.util.function.BiConsumer;

/** Who gets as far as a route's handler. The service behind it checks again, and may check more. */
public enum Audience {
    MEMBER("Anybody with an API token. The reply holds only what they may see.", (may, call) -> {}),
    ADMIN("Admins.", (may, call) -> may.requireAdmin()),
    /** This and those below are for the server that the path's {@code {name}} names. */
    SERVER_MEMBER(
            "Admins, and anybody with a role on the server.", (may, call) -> may.visibleServer(call.path("name"))),
    SERVER_MANAGER("Admins, and the server's managers.", (may, call) -> may.managedServer(call.path("name"))),
    SERVER_ADMIN("Admins.", (may, call) -> may.administeredServer(call.path("name")));

    final String description;

    @SuppressWarnings("ImmutableEnumChecker") // the checks hold no state
    final BiConsumer<Permissions, ApiCall> check;

    Audience(String description, BiConsumer<Permissions, ApiCall> check) {
        this.description = description;
        this.check = check;
    }
}
