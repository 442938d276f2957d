package dev.sluice.core.usage;

import dev.sluice.core.log.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the roll-ups, which count each call that has ended at the time when it began. Blocks. */
public interface Usage {
    /** Both ends are starts of the grain, and {@code until} is exclusive. */
    record Span(Grain grain, Instant since, Instant until) {}

    /**
     * Each null matches everything.
     *
     * @param userId narrows {@code user} to one holder of that name
     */
    record Filter(
            @Nullable Set<String> servers,
            @Nullable String tool,
            @Nullable String user,
            @Nullable String userId,
            @Nullable String team) {
        public static final Filter ALL = new Filter(null, null, null, null, null);
    }

    /** {@code sent} tells calls that reached the upstream from those that were stopped before it. */
    record ByTool(Instant at, String server, String tool, Outcome outcome, boolean sent, Sums sums) {}

    /** Of calls that were sent, without durations. The teams are those of the time. */
    record ByUser(String user, List<String> teams, Sums sums) {}

    void byTool(Span span, Filter filter, Consumer<ByTool> action);

    List<ByUser> byUser(Span span, Filter filter);

    Instant timeOf(long callId);
}
