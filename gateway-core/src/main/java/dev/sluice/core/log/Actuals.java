package dev.sluice.core.log;

import dev.sluice.core.identity.User;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What calls really cost, as their upstream reports it hours later. Blocks. */
public interface Actuals {
    /** Either is null if the upstream has not said. */
    record Cost(@Nullable Long bytes, @Nullable BigDecimal credits) {}

    /** What one caller, in the same teams, spent on one tool. */
    record Total(
            String server, String tool, User caller, List<String> teams, long calls, long bytes, BigDecimal credits) {}

    /**
     * Takes a server's turn for this process, and puts the next one off until {@code next}.
     *
     * @return the time before which its calls are settled for good; empty if no turn is due
     */
    Optional<Instant> takeTurn(String server, Instant now, Instant next);

    void record(Map<LoggedCall, Cost> costs);

    void settledBefore(String server, Instant time);

    List<Total> totals(Instant since, Instant until);

    long deleteBefore(Instant cutoff);
}
