package dev.sluice.server.config;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import java.time.Duration;
import java.util.function.Function;

/**
 * How a gateway stops.
 *
 * @param delay how long it goes on accepting while unready, so that a load balancer notices before connections fail
 * @param deadline how long calls then have to finish
 */
public record Shutdown(Duration delay, Duration deadline) {
    /** Together the defaults stay under the 30 seconds after which Kubernetes kills. */
    static Shutdown read(Section section, boolean hasReplicas) {
        Function<String, Duration> time = Units.durationUpTo(Duration.ofHours(1));
        return new Shutdown(
                section.get(
                        "delay",
                        written -> written.strip().equals("0s") ? Duration.ZERO : time.apply(written),
                        Duration.ofSeconds(hasReplicas ? 5 : 0)),
                section.get("deadline", time, Duration.ofSeconds(20)));
    }
}
