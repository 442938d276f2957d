package dev.sluice.core.usage;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The lengths of time that calls are added up by, in UTC. */
public enum Grain {
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    MONTH(ChronoUnit.MONTHS);

    public static final int MONTHS_KEPT = 13;

    private final ChronoUnit unit;

    Grain(ChronoUnit unit) {
        this.unit = unit;
    }

    public Instant startOf(Instant instant) {
        return this == MONTH ? startOf(YearMonth.from(instant.atOffset(ZoneOffset.UTC))) : instant.truncatedTo(unit);
    }

    public static Instant startOf(YearMonth month) {
        return month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    public Instant plus(Instant instant, int count) {
        return instant.atOffset(ZoneOffset.UTC).plus(count, unit).toInstant();
    }

    /** Sums from before this are deleted. */
    public Instant keptSince(Instant now) {
        return switch (this) {
            case MINUTE -> HOUR.plus(now, -8);
            case HOUR -> DAY.plus(now, -8);
            case DAY -> DAY.plus(now, -92);
            case MONTH -> plus(startOf(now), -MONTHS_KEPT);
        };
    }
}
