package dev.sluice.core.log;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading side of the call log. Blocks. */
public interface CallHistory {
    /** Each null matches everything. {@code since} is inclusive and {@code until} is not. A table matches by its last parts, in any letter case. */
    record Filter(
            @Nullable Instant since,
            @Nullable Instant until,
            @Nullable String caller,
            @Nullable String server,
            @Nullable String tool,
            @Nullable Outcome outcome,
            @Nullable String table) {
        public static final Filter ALL = new Filter(null, null, null, null, null, null);

        public Filter(
                @Nullable Instant since,
                @Nullable Instant until,
                @Nullable String caller,
                @Nullable String server,
                @Nullable String tool,
                @Nullable Outcome outcome) {
            this(since, until, caller, server, tool, outcome, null);
        }
    }

    /** Oldest first, in constant memory and without holding up writers. */
    void forEach(Filter filter, Consumer<LoggedCall> action);

    /** One page, newest first, of the calls with a lower id. */
    List<LoggedCall> newestFirst(Filter filter, long beforeId, int limit);

    Optional<LoggedCall> find(long id);

    /** Deletes, a little at a time, the calls from before that instant. Returns how many. */
    long deleteBefore(Instant cutoff);
}
