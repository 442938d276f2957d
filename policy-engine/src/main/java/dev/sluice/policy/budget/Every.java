package dev.sluice.policy.budget;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** How often a budget starts afresh. A week begins on Monday. */
public enum Every {
    DAY,
    WEEK,
    MONTH;

    LocalDate startOf(LocalDate day) {
        return switch (this) {
            case DAY -> day;
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
        };
    }

    LocalDate next(LocalDate start) {
        return switch (this) {
            case DAY -> start.plusDays(1);
            case WEEK -> start.plusWeeks(1);
            case MONTH -> start.plusMonths(1);
        };
    }
}
