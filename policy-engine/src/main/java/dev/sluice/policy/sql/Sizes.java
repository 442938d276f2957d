package dev.sluice.policy.sql;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Sizes as people read them. */
public final class Sizes {
    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Sizes() {}

    /** To three digits, as in {@code 3.65 TB}. */
    public static String about(long bytes) {
        BigDecimal rounded = BigDecimal.valueOf(bytes).round(THREE_DIGITS);
        int unit = (rounded.precision() - rounded.scale() - 1) / 3;
        return rounded.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + " " + UNITS.get(unit);
    }
}
