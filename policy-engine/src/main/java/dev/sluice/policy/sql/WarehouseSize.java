package dev.sluice.policy.sql;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The sizes of a standard warehouse. Each uses twice the credits of the one before. */
public enum WarehouseSize {
    XSMALL("XS"),
    SMALL("S"),
    MEDIUM("M"),
    LARGE("L"),
    XLARGE("XL"),
    X2LARGE("2XL", "2XLARGE", "XXLARGE"),
    X3LARGE("3XL", "3XLARGE", "XXXLARGE"),
    X4LARGE("4XL", "4XLARGE"),
    X5LARGE("5XL", "5XLARGE"),
    X6LARGE("6XL", "6XLARGE");

    private static final double MILLIS_PER_HOUR = 3_600_000;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> aliases;

    WarehouseSize(String... aliases) {
        this.aliases = List.of(aliases);
    }

    static WarehouseSize parse(String written) {
        String name = written.toUpperCase(Locale.ROOT).replaceAll("[-_ ]", "");
        return Arrays.stream(values())
                .filter(size -> size.name().equals(name) || size.aliases.contains(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "must be XS, S, M, L, XL or 2XL to 6XL, or a name such as X-Small"));
    }

    /** What one cluster uses in that time, had the query the warehouse to itself. */
    @SuppressWarnings("EnumOrdinal") // the order is the price list
    public double creditsFor(Duration time) {
        return (1 << ordinal()) * time.toMillis() / MILLIS_PER_HOUR;
    }
}
