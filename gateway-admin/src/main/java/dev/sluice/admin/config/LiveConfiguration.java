package dev.sluice.admin.config;

import dev.sluice.core.activity.Actor;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The configuration that this process runs. Blocks. */
public interface LiveConfiguration {
    /**
     * How this process's own file stands.
     *
     * @param error why its latest edit was not taken
     * @param restartNeeded the keys whose change waits for a restart
     * @param inForce false if another replica has since published a different file
     */
    record Status(String file, Instant loadedAt, @Nullable String error, List<String> restartNeeded, boolean inForce) {}

    Snapshot current();

    /**
     * Makes an edit in one transaction, on the configuration as it then is: validates the whole result, stores it, and
     * records it in the activity log.
     *
     * @throws ConfigException if the result would not be valid
     */
    Snapshot change(Actor actor, Function<Snapshot, Sources> edit);

    Status status();
}
