package dev.sluice.auth.grant;

import dev.sluice.core.identity.User;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The MCP clients that each user has signed in to. Blocks. */
public final class SignedInClients {
    private final ClientGrantStore store;
    private final InstantSource clock;

    public SignedInClients(ClientGrantStore store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Oldest first. */
    public List<ClientGrant> list(User user) {
        return store.list(user, clock.instant());
    }

    /**
     * Ends the client's tokens from the next request.
     *
     * @param alongside runs in the same transaction
     * @return empty, having run nothing, if the user has no grant with that id
     */
    public Optional<ClientGrant> revoke(User user, String id, Consumer<ClientGrant> alongside) {
        return store.atomically(() -> {
            Optional<ClientGrant> found =
                    list(user).stream().filter(grant -> grant.id().equals(id)).findAny();
            found.ifPresent(alongside.andThen(grant -> store.end(grant.id())));
            return found;
        });
    }
}
