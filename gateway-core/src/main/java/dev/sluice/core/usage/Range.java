package dev.sluice.core.usage;

import java.time.Instant;
import java.util.stream.Stream;

/** The times that can be asked about. Each ends with the minute, hour, day or month that is under way. */
public enum Range {
    HOUR("1h", Grain.MINUTE, 60, Grain.MINUTE),
    DAY("24h", Grain.HOUR, 24, Grain.HOUR),
    WEEK("7d", Grain.DAY, 7, Grain.HOUR),
    MONTH("30d", Grain.DAY, 30, Grain.DAY),
    QUARTER("90d", Grain.DAY, 90, Grain.DAY),
    YEAR("13mo", Grain.MONTH, Grain.MONTHS_KEPT, Grain.MONTH);

    private final String label;
    private final Grain unit;
    private final int length;
    private final Grain step;

    Range(String label, Grain unit, int length, Grain step) {
        this.label = label;
        this.unit = unit;
        this.length = length;
        this.step = step;
    }

    public static Range parse(String label) {
        return Stream.of(values())
                .filter(range -> range.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("must be one of " + String.join(", ", labels())));
    }

    public static String[] labels() {
        return Stream.of(values()).map(Range::label).toArray(String[]::new);
    }

    public String label() {
        return label;
    }

    /** In as few pieces as will do for totals. */
    public Usage.Span whole(Instant now) {
        Instant until = unit.plus(unit.startOf(now), 1);
        return new Usage.Span(unit, unit.plus(until, -length), until);
    }

    /** In pieces that suit a chart. */
    public Usage.Span inSteps(Instant now) {
        Usage.Span whole = whole(now);
        return new Usage.Span(step, whole.since(), step.plus(step.startOf(now), 1));
    }
}
