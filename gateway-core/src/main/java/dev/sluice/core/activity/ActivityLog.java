package dev.sluice.core.activity;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Blocks. Every store that is called inside {@link #atomically}, on the same thread, joins its transaction. */
public interface ActivityLog {
    /** The id rises with each entry. */
    record Entry(long id, Instant at, Actor actor, Activity activity) {}

    /** Each null matches everything. */
    record Filter(
            @Nullable String actor,
            @Nullable String action,
            @Nullable String subject,
            @Nullable String server) {}

    /**
     * One fully synced transaction, undone if the work throws. These run one at a time across all processes, so the
     * work must wait for nothing else: no network, no other thread, and not for the revision.
     */
    <T> T atomically(Supplier<T> work);

    void record(Actor actor, Activity activity);

    List<Entry> newestFirst(Filter filter, long beforeId, int limit);

    /** Makes a change and records it: both or neither. A description of null says that nothing changed. */
    default <T> T logged(Actor actor, Supplier<T> change, Function<T, @Nullable Activity> description) {
        return atomically(() -> {
            T result = change.get();
            Activity activity = description.apply(result);
            if (activity != null) {
                record(actor, activity);
            }
            return result;
        });
    }
}
