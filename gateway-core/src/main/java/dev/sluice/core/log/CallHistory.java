package dev.sluice.core.log;

import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading side of the call log. Blocks. */
public interface CallHistory {
    /** Each null matches everything. {@code since} is inclusive and {@code until} is not. */
    record Filter(
            @Nullable Instant since,
            @Nullable Instant until,
            @Nullable String caller,
            @Nullable String server,
            @Nullable String tool,
            @Nullable Outcome outcome) {
        public static final Filter ALL = new Filter(null, null, null, null, null, null);
    }

    /** Oldest first, in constant memory and without holding up writers. */
    void forEach(Filter filter, Consumer<LoggedCall> action);

    /** Deletes, a little at a time, the calls from before that instant. Returns how many. */
    long deleteBefore(Instant cutoff);
}
