package dev.sluice.admin.console;

import dev.sluice.core.config.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Values as a reader wants them. */
public final class Words {
    private static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Words() {}

    public static String exact(Instant instant) {
        return EXACT.format(instant);
    }

    /** As in {@code 5 minutes ago} or {@code in 2 days}. */
    public static String relative(Instant instant) {
        Duration ahead = Duration.between(Instant.now(), instant);
        long minutes = Math.round(ahead.abs().toSeconds() / 60.0);
        if (minutes == 0) {
            return ahead.isNegative() ? "just now" : "in a moment";
        }
        String span = minutes < 60
                ? count(minutes, "minute")
                : minutes < 48 * 60
                        ? count(Math.round(minutes / 60.0), "hour")
                        : count(Math.round(minutes / 1440.0), "day");
        return ahead.isNegative() ? span + " ago" : "in " + span;
    }

    /** As in {@code 1 tool} or {@code 1,200 tools}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Starts with a capital. */
    public static String sentence(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** As in {@code Outcome unknown}. */
    public static String label(Enum<?> constant) {
        return sentence(Values.label(constant).replace('_', ' '));
    }

    /** A value or a list of them, as a field shows it. */
    public static String setting(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(item -> item.asString("")).collect(Collectors.joining(", "))
                : value.isNull() ? "" : value.asString("");
    }

    public static String pretty(JsonNode json) {
        return json.toPrettyString();
    }
}
