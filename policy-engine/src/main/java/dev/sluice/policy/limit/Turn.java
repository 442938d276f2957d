package dev.sluice.policy.limit;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Units;
import dev.sluice.core.log.Claim;
import dev.sluice.policy.scope.Per;
import java.time.Duration;

/** One call in a window that opens with the first. The tally is when that was, and how many calls it has had. */
record Turn(Limit limit, Duration keepFor, Per.Subject subject, ToolCall call, Cache<String, long[]> fullWindows)
        implements Claim {
    @Override
    public String key() {
        return "rate:" + limit.name() + ":" + subject.key() + ":" + keepFor.toMillis();
    }

    @Override
    public long[] take(long[] tally, Admission admission) {
        return take(tally, admission.now().toEpochMilli());
    }

    /** A window's count never falls, so one that was full still is, until it ends. */
    void refuseIfKnownFull() {
        long[] full = fullWindows.getIfPresent(key());
        if (full != null) {
            var unused = take(full, System.currentTimeMillis());
        }
    }

    private long[] take(long[] tally, long now) {
        long millisLeft = tally.length == 0 ? 0 : tally[0] + keepFor.toMillis() - now;
        if (millisLeft <= 0) {
            return new long[] {now, 1};
        }
        if (tally[1] < limit.calls()) {
            return new long[] {tally[0], tally[1] + 1};
        }
        fullWindows.put(key(), tally);
        long seconds = (millisLeft + 999) / 1000;
        limit.exceeded(
                call,
                "Limit '%s' allows %d call%s every %s for %s."
                        .formatted(
                                limit.name(),
                                limit.calls(),
                                limit.calls() == 1 ? "" : "s",
                                Units.format(keepFor),
                                subject.label()),
                "Try again in %d second%s.".formatted(seconds, seconds == 1 ? "" : "s"));
        return tally;
    }
}
