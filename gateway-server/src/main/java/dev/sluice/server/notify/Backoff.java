package dev.sluice.server.notify;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** @param patience how old a message may grow before a failure is its last */
record Backoff(Duration first, Duration longest, Duration patience) {
    static final Backoff USUAL = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5), Duration.ofHours(24));

    /** Doubles with each attempt. Up to half is taken off at random, so that what failed together returns apart. */
    Duration after(int attempt) {
        long full = Math.min(first.toMillis() << Math.min(attempt - 1, 30), longest.toMillis());
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(full / 2, full + 1));
    }
}
