package dev.sluice.core.vault;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Grants as their users and managers see them. A refresh that is under way cannot bring back one that was ended. */
public interface ConnectionStore {
    /** By the user's name. */
    List<Connection> to(String server);

    /** By the server's name. */
    List<Connection> of(String userId);

    Optional<Connection> end(GrantKey key);

    /** Also has every replica forget the server's tokens, and refuses tokens that were asked for up to {@code now}. */
    List<Connection> endAll(String server, Instant now);

    /** Ends the grants of these servers, but for those with the binding that is given. */
    void keepOnly(Map<String, String> bindings);
}
