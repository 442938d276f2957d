package dev.sluice.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    private static final Instant NOW = Instant.parse("2027-01-31T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"500ms,PT0.5S,500ms", "90s,PT90S,90s", "1.5 h,PT90M,90m", "90D,P90D,90d", "60m,PT1H,1h"})
    void durationsAreReadAndWritten(String written, Duration duration, String formatted) {
        assertThat(Units.duration(written)).isEqualTo(duration);
        assertThat(Units.format(duration)).isEqualTo(formatted);
    }

    @ParameterizedTest
    @CsvSource({"4MiB,4194304,4 MiB", "1 tb,1000000000000,1 TB", "1.5KiB,1536,1536 B"})
    void sizesAreReadAndWritten(String written, long bytes, String formatted) {
        assertThat(Units.bytes(written)).isEqualTo(bytes);
        assertThat(Units.formatBytes(bytes)).isEqualTo(formatted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-1s", "1,5s", "1w", "999999999999999d"})
    void aDurationIsNeverGuessed(String written) {
        assertThatThrownBy(() -> Units.duration(written))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("must be");
    }

    @ParameterizedTest
    @CsvSource({
        "2h,2027-01-31T10:00:00Z",
        "2027-01-01,2027-01-01T00:00:00Z",
        "2027-01-01T09:00+02:00,2027-01-01T07:00:00Z"
    })
    void anInstantIsADateATimeOrATimeAgo(String written, Instant instant) {
        assertThat(Units.instant(written, NOW)).isEqualTo(instant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2027", "2027-01-01T09:00", "2027-02-30"})
    void anAmbiguousInstantIsRefused(String written) {
        assertThatThrownBy(() -> Units.instant(written, NOW)).hasMessageContaining("a time with its zone");
    }
}
