package dev.sluice.admin.console.metrics;

import dev.sluice.policy.sql.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as a reader wants them. What is missing is a dash. */
public final class Amounts {
    public static final String NONE = "–";

    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Amounts() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String about(double number) {
        return number >= 100
                ? count(Math.round(number))
                : BigDecimal.valueOf(number)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    public static String share(long part, long whole) {
        return whole == 0 ? NONE : String.format(Locale.ROOT, "%.1f%%", 100.0 * part / whole);
    }

    public static String milliseconds(@Nullable Double time) {
        if (time == null) {
            return NONE;
        }
        return time < 999.5 ? about(time) + " ms" : about(time / 1000) + " s";
    }

    public static String duration(Duration duration) {
        return duration.isZero() ? NONE : milliseconds(duration.toNanos() / 1e6);
    }

    public static String bytes(double bytes) {
        return bytes < 1 ? NONE : Sizes.about(Math.round(bytes));
    }

    public static String credits(double credits) {
        return credits == 0 ? NONE : credits < 0.001 ? "< 0.001" : String.format(Locale.ROOT, "%,.3f", credits);
    }

    public static String money(@Nullable BigDecimal amount) {
        return amount == null ? NONE : String.format(Locale.ROOT, "%,.2f", amount);
    }
}
