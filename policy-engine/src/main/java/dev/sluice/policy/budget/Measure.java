package dev.sluice.policy.budget;

import dev.sluice.core.config.Units;
import dev.sluice.policy.sql.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;

/** What a budget counts. Amounts are whole numbers: bytes, or billionths of a credit. */
public enum Measure {
    SCANNED,
    CREDITS;

    private static final int CREDIT_DIGITS = 9;
    private static final long LARGEST = 1_000_000_000_000_000_000L;

    /** As the configuration writes it: {@code 5TB}, or {@code 2.5}. */
    public long parse(String written) {
        if (this == CREDITS && !written.matches("(?=.*[1-9])[0-9]{1,9}(\\.[0-9]{1,9})?|[1-9](\\.[0-9]+)?E-[1-9]")) {
            throw new IllegalArgumentException("must be a positive number of credits, as in 5 or 0.5");
        }
        long amount = this == SCANNED
                ? Units.bytes(written)
                : new BigDecimal(written).movePointRight(CREDIT_DIGITS).longValue();
        if (amount > LARGEST) {
            throw new IllegalArgumentException("must be at most " + describe(LARGEST));
        }
        return amount;
    }

    /** In bytes or credits. */
    public BigDecimal value(long amount) {
        return this == SCANNED || amount == 0 ? BigDecimal.valueOf(amount) : BigDecimal.valueOf(amount, CREDIT_DIGITS);
    }

    public String describe(long amount) {
        return this == SCANNED
                ? Sizes.about(amount)
                : value(amount).round(new MathContext(3)).stripTrailingZeros().toPlainString() + " estimated credits";
    }

    static long ofCredits(double credits) {
        return (long) Math.ceil(credits * Math.pow(10, CREDIT_DIGITS));
    }
}
