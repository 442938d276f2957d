package dev.sluice.core.config;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Parsers for the scalars of a configuration. Each throws {@link IllegalArgumentException} with an example. */
public final class Values {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    private Values() {}

    public static String text(String value) {
        if (value.isBlank()) {
            throw new IllegalArgumentException("must not be empty");
        }
        return value.strip();
    }

    /** A name that is safe in a URL, a metric label and a client's tool prefix. */
    public static String name(String value) {
        if (!NAME.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "a name is up to 64 letters, digits, '-' and '_', as in sales-warehouse");
        }
        return value;
    }

    public static boolean flag(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("must be true or false");
        };
    }

    public static Function<String, Integer> between(int least, int most) {
        return value -> {
            long number = value.strip().matches("[0-9]{1,10}") ? Long.parseLong(value.strip()) : Long.MIN_VALUE;
            if (number < least || number > most) {
                throw new IllegalArgumentException("must be a whole number from %d to %d".formatted(least, most));
            }
            return (int) number;
        };
    }

    /** One of an enum's constants, in any letter case. */
    public static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
        Map<String, E> constants = new LinkedHashMap<>();
        EnumSet.allOf(type).forEach(constant -> constants.put(label(constant), constant));
        return value -> reference("value", constants).apply(value.strip().toLowerCase(Locale.ROOT));
    }

    /** How an enum's constant is written in files, logs and replies. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The name of something that is defined elsewhere. */
    public static <T> Function<String, T> reference(String what, Map<String, T> defined) {
        return name -> requireNonNull(defined.get(existing(what, name, defined.keySet())));
    }

    public static String existing(String what, String name, Set<String> defined) {
        if (!defined.contains(name)) {
            throw new IllegalArgumentException(
                    "unknown %s '%s'; %s".formatted(what, name, Spelling.suggest(name, defined)));
        }
        return name;
    }
}
