package dev.sluice.core.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DurationsTest {
    @Test
    void percentilesOfMergedHistogramsAreWithinTheStatedError() {
        long[] micros = new Random(3)
                .doubles(10_000, 0, 21)
                .mapToLong(power -> (long) Math.exp(power))
                .sorted()
                .toArray();
        Durations merged = new Durations();
        Durations other = new Durations();
        for (int i = 0; i < micros.length; i++) {
            (i % 3 == 0 ? merged : other).add(micros[i]);
        }
        merged.addEncoded(other.encode());

        for (int percent = 1; percent <= 100; percent++) {
            assertThat(merged.percentile(percent).orElseThrow().toNanos() / 1000)
                    .isCloseTo(micros[percent * 100 - 1], withinPercentage(3.2));
        }
    }
}
