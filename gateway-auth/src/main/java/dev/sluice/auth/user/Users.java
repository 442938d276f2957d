package dev.sluice.auth.user;

import dev.sluice.core.identity.User;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Lists, deactivates and reactivates users. Blocks. */
public final class Users {
    private final ProfileStore store;
    private final Predicate<String> isConfiguredIssuer;
    private final InstantSource clock;

    public Users(ProfileStore store, Predicate<String> isConfiguredIssuer, InstantSource clock) {
        this.isConfiguredIssuer = isConfiguredIssuer;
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

    /** Those that their tokens and sessions carry now. */
    public Set<String> groups(Profile profile) {
        return profile.groupsAt(clock.instant(), isConfiguredIssuer);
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

    /** See {@link ProfileStore#untie}. */
    public boolean untie(User user) {
        return store.untie(user.id());
    }
}
