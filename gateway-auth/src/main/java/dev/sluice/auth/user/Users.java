package dev.sluice.auth.user;

import dev.sluice.core.identity.User;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Lists, deactivates and reactivates users. Blocks. */
public final class Users {
    private final ProfileStore store;
    private final InstantSource clock;

    public Users(ProfileStore store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    /** People and accounts, by name. */
    public List<Profile> list() {
        return store.list();
    }

    public Optional<Profile> find(User user) {
        return store.find(user.id());
    }

    /**
     * Ends their tokens, browser sessions, signed-in clients and upstream connections, and refuses their JWTs.
     *
     * @param alongside runs in the same transaction, and undoes it all by throwing
     * @return false, having run nothing, if they were deactivated already
     */
    public boolean deactivate(User user, Runnable alongside) {
        return store.deactivate(user, clock.instant(), alongside);
    }

    /** Lets them sign in again. What was ended stays ended. False, having run nothing, if nothing kept them out. */
    public boolean reactivate(User user, Runnable alongside) {
        return store.reactivate(user, alongside);
    }
}
