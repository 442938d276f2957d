package dev.sluice.core.problem;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VisibleTest {
    @ParameterizedTest
    @ValueSource(
            ints = {
                0, 0x1B, '\r', 0x85, 0xA0, 0xAD, 0x200B, 0x202E, 0x2028, 0x2066, 0x3164, 0xD800, 0xFE0F, 0xFEFF, 0xE0041
            })
    void whatCannotBeSeenIsShownByItsCode(int character) {
        assertThat(Visible.of("a" + Character.toString(character) + "b")).isEqualTo("a[U+%04X]b".formatted(character));
    }

    @Test
    void ordinaryTextAndItsLayoutStayAsTheyAre() {
        String text = "select 'é 日本 😀 שלום'\r\n\tfrom t\nwhere a < b";
        assertThat(Visible.of(text)).isEqualTo(text);
    }
}
