package dev.sluice.policy.budget;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** One day, week or month of a budget. Each has tallies of its own, so nothing needs resetting. */
public record Period(Budget budget, LocalDate start) {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("yyyy-MM-dd 'at' HH:mm VV", Locale.ROOT);

    public ZonedDateTime end() {
        return budget.every().next(start).atStartOfDay(budget.zone());
    }

    String describeEnd() {
        return WHEN.format(end());
    }

    /** A subject's key completes it. */
    String keyPrefix() {
        return "budget:" + budget.name() + ":" + budget.measure() + ":" + budget.every() + ":" + start + ":";
    }

    /** Longer than it lasts, whenever the tally last changed. */
    Duration keepFor() {
        return Duration.between(start.atStartOfDay(budget.zone()), end()).plusDays(1);
    }
}
