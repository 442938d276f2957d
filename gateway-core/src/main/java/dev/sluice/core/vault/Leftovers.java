package dev.sluice.core.vault;

import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.HashMap;
import java.util.Map;

/**
 * Deletes the grants and overrides that a configuration has no use for. Their bindings already keep them from being
 * used; deleting keeps them from coming back to life with the old settings.
 */
public record Leftovers(ConnectionStore connections, Overrides overrides) {
    /** Only the new configuration counts: a command may have stored a consent under it before it was published. */
    public void keepOnlyFor(Registry registry) {
        Map<String, String> bindings = new HashMap<>();
        for (Server server : registry.servers().values()) {
            if (server.auth() instanceof OAuthSettings oauth) {
                bindings.put(server.name(), oauth.binding());
            }
        }
        connections.keepOnly(bindings);
        overrides.keepOnlyFor(registry);
    }
}
