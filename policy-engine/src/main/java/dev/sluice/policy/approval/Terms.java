package dev.sluice.policy.approval;

import dev.sluice.core.config.Units;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an approval allows.
 *
 * @param window for how long after the approval; null for one call
 */
public record Terms(@Nullable Duration window, boolean anyArguments) {
    public static final Terms STRICTEST = new Terms(null, false);

    Terms orStricter(Terms other) {
        return new Terms(
                window == null || other.window == null ? null : Collections.min(List.of(window, other.window)),
                anyArguments && other.anyArguments);
    }

    /** As in "one call with exactly these arguments". */
    public String describe() {
        String arguments = anyArguments ? "ANY arguments" : "exactly these arguments";
        return window == null
                ? "one call with " + arguments
                : "any number of calls with " + arguments + ", for " + Units.format(window) + " from the approval";
    }
}
