package dev.sluice.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
    @ParameterizedTest
    @CsvSource({
        "HTTPS://Example.com:443/mcp,https://example.com",
        "http://LOCALHOST:8080,http://localhost:8080",
        "http://127.0.0.2/,http://127.0.0.2",
        "http://[::1]:80,http://[::1]"
    })
    void httpsAndLoopbackAreAccepted(String written, String origin) {
        assertThat(Urls.origin(Urls.web(false).apply(written))).isEqualTo(origin);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://example.com", "http://localhost.example.com", "http://127.0.0.1.example.com"})
    void plainHttpElsewhereMustBeAllowed(String written) {
        assertThatThrownBy(() -> Urls.web(false).apply(written)).hasMessageContaining("allow_http");
        assertThat(Urls.web(true).apply(written)).hasToString(written);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example.com/s3cr3t",
                "ftp://example.com/s3cr3t",
                "https://ana:s3cr3t@example.com",
                "https://example.com:70000/s3cr3t",
                "https://example.com/s3cr3t here"
            })
    void aBadUrlIsRefusedWithoutBeingQuoted(String written) {
        assertThatThrownBy(() -> Urls.web(true).apply(written))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("s3cr3t");
    }
}
