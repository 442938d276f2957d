package dev.sluice.auth.user;

import dev.sluice.core.identity.User;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Blocks. Whatever changes what a user may do moves the revision. */
public interface ProfileStore {
    Optional<Profile> find(String userId);

    /** By name. */
    List<Profile> list();

    /** Applies {@link Profile#vouchedFor}, and returns the result. */
    Profile vouch(User user, Set<String> groups, Instant at);

    /** Ends their groups, sessions and signed-in clients. */
    void signOut(String userId);

    /** Signs them out, and frees their address for the next identity that has it. False if they were tied to none. */
    boolean untie(String userId);

    /** Signs them out. Their other credentials wait for the next {@link #vouch}. */
    void disown(String userId, Instant at);

    /** False, and nothing runs, if they were deactivated already. */
    boolean deactivate(User user, Instant at, Runnable alongside);

    /** False, and nothing runs, if they were neither deactivated nor disowned. */
    boolean reactivate(User user, Runnable alongside);
}
