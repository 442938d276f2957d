package dev.sluice.benchmarks;

import java.time.Duration;

/** What one run took. */
final class Sample {
    private final Duration cpu;
    private final Duration elapsed;
    private final long[] sortedLatencyNanos;

    Sample(Duration cpu, Duration elapsed, long[] sortedLatencyNanos) {
        this.cpu = cpu;
        this.elapsed = elapsed;
        this.sortedLatencyNanos = sortedLatencyNanos;
    }

    Sample costing(Duration allTold) {
        return new Sample(allTold, elapsed, sortedLatencyNanos);
    }

    Duration cpu() {
        return cpu;
    }

    int calls() {
        return sortedLatencyNanos.length;
    }

    double cpuMicrosPerCall() {
        return cpu.toNanos() / 1e3 / calls();
    }

    double callsPerSecond() {
        return calls() * 1e9 / elapsed.toNanos();
    }

    double latencyMillis(double quantile) {
        return sortedLatencyNanos[(int) (quantile * (calls() - 1))] / 1e6;
    }
}
