package dev.sluice.auth.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReturnToTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "https://evil.example/",
                "//evil.example",
                "/\\evil.example",
                "/\t/evil.example",
                "@evil.example",
                ".evil.example",
                "/a\r\nSet-Cookie: x",
                "/%zz"
            })
    void anythingButALocalPathIsIgnored(String path) {
        assertThat(ReturnTo.safe(path)).isEqualTo(ReturnTo.DEFAULT);
    }

    @Test
    void aPathKeepsItsQuery() {
        assertThat(ReturnTo.safe("/calls?user=a%40b&page=2")).isEqualTo("/calls?user=a%40b&page=2");
    }
}
