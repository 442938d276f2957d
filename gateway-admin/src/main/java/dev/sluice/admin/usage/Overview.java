package dev.sluice.admin.usage;

import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.usage.Costliest;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of time in figures.
 *
 * @param filter what was counted, after narrowing it to what the reader may see
 * @param tools the most called first
 * @param users the costliest first
 */
public record Overview(
        Usage.Filter filter,
        Figures total,
        List<Point> points,
        List<Tool> tools,
        List<Spender> users,
        List<Query> costliest) {
    /** The last point has only the seconds that have passed of it. */
    public record Point(Instant at, double seconds, Figures figures) {}

    public record Tool(String server, String name, Figures figures) {}

    public record Spender(String name, Sums sums) {}

    /** The call is null once the log has dropped it. */
    public record Query(
            Instant at, Costliest.Call cost, @Nullable LoggedCall call) {}

    public double perSecond() {
        return total.calls() / points.stream().mapToDouble(Point::seconds).sum();
    }
}
