package dev.sluice.server.http;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import java.time.Duration;
import java.util.function.Function;

/**
 * What clients may take of a listener.
 *
 * @param unreadTime how long a client may leave a reply waiting
 * @param failuresPerMinute for each address; see {@link Throttle}
 */
public record Bounds(
        int connections,
        Duration headerTime,
        Duration bodyTime,
        Duration unreadTime,
        int failuresPerMinute,
        int registrationsPerMinute) {
    public static final Bounds USUAL =
            new Bounds(10_000, Duration.ofSeconds(20), Duration.ofMinutes(1), Duration.ofMinutes(1), 600, 1_200);

    public static Bounds read(Section section) {
        Function<String, Integer> count = Values.between(1, 1_000_000);
        Function<String, Duration> time = Units.durationUpTo(Duration.ofHours(1));
        return new Bounds(
                section.get("connections", count, USUAL.connections),
                section.get("header_time", time, USUAL.headerTime),
                section.get("body_time", time, USUAL.bodyTime),
                section.get("unread_time", time, USUAL.unreadTime),
                section.get("failures_per_minute", count, USUAL.failuresPerMinute),
                section.get("registrations_per_minute", count, USUAL.registrationsPerMinute));
    }
}
