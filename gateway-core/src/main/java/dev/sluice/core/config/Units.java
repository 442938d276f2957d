package dev.sluice.core.config;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations such as {@code 30s} and sizes such as {@code 4MiB}, read and written. */
public final class Units {
    private static final Pattern QUANTITY = Pattern.compile("([0-9]{1,15}(?:\\.[0-9]{1,6})?) ?([A-Za-z]+)");

    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Map<String, Long> BYTES = Map.ofEntries(
            Map.entry("B", 1L),
            Map.entry("KB", 1_000L),
            Map.entry("MB", 1_000_000L),
            Map.entry("GB", 1_000_000_000L),
            Map.entry("TB", 1_000_000_000_000L),
            Map.entry("KiB", 1L << 10),
            Map.entry("MiB", 1L << 20),
            Map.entry("GiB", 1L << 30),
            Map.entry("TiB", 1L << 40));
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Units() {}

    public static Duration duration(String value) {
        if (value.strip().endsWith("M")) {
            throw new IllegalArgumentException(
                    "M could mean minutes or months; write minutes as in 10m, and months in days, as in 180d");
        }
        Duration duration =
                Duration.ofMillis(parse(value, MILLIS, "a positive duration, as in 500ms, 30s, 10m, 12h or 90d"));
        if (duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("must be at most " + format(LONGEST));
        }
        return duration;
    }

    /** From a second to {@code longest}. */
    public static Function<String, Duration> durationUpTo(Duration longest) {
        return value -> {
            Duration duration = duration(value);
            if (duration.toSeconds() < 1 || duration.compareTo(longest) > 0) {
                throw new IllegalArgumentException("must be from 1s to " + format(longest));
            }
            return duration;
        };
    }

    public static long bytes(String value) {
        return parse(value, BYTES, "a positive size, as in 512KiB, 4MiB or 1TB");
    }

    /** An instant with its offset, a date's midnight in UTC, or a duration before {@code now}. */
    public static Instant instant(String value, Instant now) {
        try {
            if (QUANTITY.matcher(value).matches()) {
                return now.minus(duration(value));
            }
            return value.contains("T")
                    ? OffsetDateTime.parse(value).toInstant()
                    : LocalDate.parse(value).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "must be a date, a time with its zone, or a time ago, as in 2027-01-31, 2027-01-31T09:00:00Z or 2h",
                    e);
        }
    }

    public static String format(Duration duration) {
        return format(duration.toMillis(), MILLIS, "");
    }

    public static String formatBytes(long bytes) {
        return format(bytes, BYTES, " ");
    }

    private static long parse(String value, Map<String, Long> units, String expected) {
        Matcher quantity = QUANTITY.matcher(value.strip());
        if (quantity.matches()) {
            for (Map.Entry<String, Long> unit : units.entrySet()) {
                double amount = Double.parseDouble(quantity.group(1)) * unit.getValue();
                if (unit.getKey().equalsIgnoreCase(quantity.group(2)) && amount >= 1) {
                    return Math.round(amount);
                }
            }
        }
        throw new IllegalArgumentException("must be " + expected);
    }

    private static String format(long amount, Map<String, Long> units, String gap) {
        Map.Entry<String, Long> largest = units.entrySet().stream()
                .filter(unit -> amount % unit.getValue() == 0)
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        return amount / largest.getValue() + gap + largest.getKey();
    }
}
