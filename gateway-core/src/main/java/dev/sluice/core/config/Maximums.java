package dev.sluice.core.config;

import java.time.Duration;

/** The {@code max} section. Past one of these Sluice refuses, and names the key. */
public record Maximums(int requestBody, int jsonDepth, int upstreamMessage, Duration callTime) {
    public static final Maximums DEFAULT = new Maximums(4 << 20, 128, 32 << 20, Duration.ofMinutes(15));

    public static Maximums read(Section max) {
        return new Maximums(
                max.get("request_body", Maximums::bufferSize, DEFAULT.requestBody),
                max.get("json_depth", Values.between(8, 500), DEFAULT.jsonDepth),
                max.get("upstream_message", Maximums::bufferSize, DEFAULT.upstreamMessage),
                max.get("call_time", Units::duration, DEFAULT.callTime));
    }

    private static int bufferSize(String value) {
        long bytes = Units.bytes(value);
        if (bytes > 1 << 30) {
            throw new IllegalArgumentException("must be at most 1GiB");
        }
        return (int) bytes;
    }
}
