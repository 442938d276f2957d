package dev.sluice.core.upstream;

import dev.sluice.core.json.RawJson;
import java.util.Set;

/** A listening client, for what an upstream says outside any call. Called on any thread. */
public interface Follower {
    /** The resources whose updates it wants. */
    Set<String> resources();

    /** Any notification that the upstream sends this user, wanted or not, and not yet screened. */
    void hear(String method, RawJson params);

    boolean hasLeft();
}
