package dev.sluice.admin.console.metrics;

import dev.sluice.admin.console.Words;
import dev.sluice.admin.usage.Figures;
import dev.sluice.admin.usage.Overview;
import dev.sluice.core.json.Json;
import dev.sluice.core.log.Outcome;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the script draws: the times in seconds, and for each chart its lines. */
final class Charts {
    private final List<Overview.Point> points;
    private final ObjectNode json = Json.object();

    private Charts(List<Overview.Point> points) {
        this.points = points;
    }

    static String of(Overview overview) {
        Charts charts = new Charts(overview.points());
        charts.json.putPOJO(
                "times",
                overview.points().stream()
                        .map(point -> point.at().getEpochSecond())
                        .toList());
        charts.line("rate", "Calls", point -> point.figures().calls() / point.seconds());
        for (int percentile : Figures.PERCENTILES) {
            charts.line("latency", "P" + percentile, point -> point.figures().milliseconds(percentile));
        }
        for (Outcome outcome : overview.total().outcomes(Figures.Kind.FAILED)) {
            charts.line(
                    "failures",
                    Words.label(outcome),
                    point -> point.figures().calls() == 0
                            ? null
                            : (100.0
                                    * point.figures().calls(outcome)
                                    / point.figures().calls()));
        }
        charts.line("scanned", "Scanned", point -> point.figures().sent().bytes());
        return charts.json.toString();
    }

    private void line(String chart, String label, Function<Overview.Point, @Nullable Double> value) {
        ArrayNode values =
                json.withArrayProperty(chart).addObject().put("label", label).putArray("values");
        points.forEach(point -> values.add(value.apply(point)));
    }
}
