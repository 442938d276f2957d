package dev.sluice.core.vault;

import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.HashMap;
import java.util.Map;

/**
 * Deletes the grants and overrides that their servers have no use for. Their bindings already keep them from being
 * used; deleting keeps them from coming back to life with the old settings. An absent server's are not judged here.
 */
public record Leftovers(ConnectionStore connections, Overrides overrides) {
    /** Only the new configuration counts: a command may have stored a consent under it before it was published. */
    public void keepOnlyFor(Registry registry) {
        Map<String, String> bindings = new HashMap<>();
        for (Server server : registry.servers().values()) {
            bindings.put(server.name(), server.auth() instanceof OAuthSettings oauth ? oauth.binding() : "");
        }
        connections.keepOnly(bindings);
        overrides.keepOnlyFor(registry);
    }
}
