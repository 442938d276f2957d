package dev.sluice.admin.usage;

import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A month's estimated spend by team. Somebody in two teams is on a line of both together, so the lines add up.
 *
 * @param creditPrice null if none is set
 */
public record Report(
        YearMonth month, Usage.Filter filter, @Nullable BigDecimal creditPrice, List<Line> lines, Sums total) {
    public static final String LEAVES_OUT = "Credits are estimates: each call's duration at the hourly rate of its "
            + "server's warehouse size. They leave out Cortex tokens, idle warehouse time and servers with no size set, "
            + "and calls that shared a warehouse are each counted in full. Snowflake's bill will differ.";

    /** People who were in no team are on a line with none. */
    public record Line(List<String> teams, int people, Sums sums) {}

    public static YearMonth parseMonth(String written) {
        if (!written.matches("[0-9]{4}-(0[1-9]|1[0-2])")) {
            throw new IllegalArgumentException("must be a year and a month, as in 2027-01");
        }
        return YearMonth.parse(written);
    }

    public @Nullable BigDecimal cost(Sums sums) {
        return creditPrice == null
                ? null
                : BigDecimal.valueOf(sums.nanocredits(), 9)
                        .multiply(creditPrice)
                        .setScale(2, RoundingMode.HALF_UP);
    }
}
