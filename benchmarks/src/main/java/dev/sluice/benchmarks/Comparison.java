package dev.sluice.benchmarks;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Alternating runs of one shape of load. Each figure is the median of its runs. */
record Comparison(List<Sample> nginx, List<Sample> sluice) {
    double ofNginx(ToDoubleFunction<Sample> figure) {
        return median(nginx, figure);
    }

    double ofSluice(ToDoubleFunction<Sample> figure) {
        return median(sluice, figure);
    }

    double addedMillis(double quantile) {
        ToDoubleFunction<Sample> latency = sample -> sample.latencyMillis(quantile);
        return ofSluice(latency) - ofNginx(latency);
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
