package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":1,\"a\":1}", "{\"a\":1,\"\\u0061\":2}", "[[{\"x\":{\"a\":1,\"a\":2}}]]"})
    void onlyTheStrictReaderRefusesARepeatedKeyAtAnyDepth(String json) {
        assertThatThrownBy(() -> JsonReader.strict(8).read(json.getBytes(UTF_8), 1))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageContaining("Duplicate");
        assertThat(read(json)).hasToString(json);
    }

    @Test
    void theDepthLimitIsExact() {
        byte[] eightDeep = ("[".repeat(8) + "]".repeat(8)).getBytes(UTF_8);

        assertThat(JsonReader.strict(8).read(eightDeep, 0).isArray()).isTrue();
        assertThatThrownBy(() -> JsonReader.strict(7).read(eightDeep, 0))
                .hasMessageContaining("limit of 7 (max.json_depth)");
    }

    @Test
    void anAbsentMemberDiffersFromNullAndHasNoMembers() {
        RawJson object = read("{\"a\":null}");

        assertThat(object.get("a").isPresent()).isTrue();
        assertThat(object.get("b").isPresent()).isFalse();
        assertThat(object.get("b").get("c").isNull()).isTrue();
    }

    private static RawJson read(String json) {
        return JsonReader.LENIENT.read(json.getBytes(UTF_8), 1);
    }
}
