package dev.sluice.auth;

import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.core.config.Section;
import dev.sluice.core.registry.Registry;

/** How callers prove who they are. */
public record AuthSettings(IdentityProviders providers) {
    public static AuthSettings read(Section root, Registry registry) {
        return new AuthSettings(IdentityProviders.read(root));
    }
}
