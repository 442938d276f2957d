package dev.sluice.auth.user;

import dev.sluice.core.identity.User;
import java.util.Optional;

/** Which user each Snowflake login signs in as. A login has one user, and a user one login. Blocks. */
public interface LoginStore {
    Optional<User> owner(String origin, String login);

    /**
     * Ties a login to the user with that email, who is created if need be. Empty if that user is known to be somebody
     * else: tied to a provider or another login, or connected to this account as another.
     */
    Optional<User> claim(String origin, String login, String email);

    /** Replaces the user's login. False, changing nothing, if this one is another user's. */
    boolean tie(String origin, String login, User user);
}
