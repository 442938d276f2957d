package dev.sluice.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SectionTest {
    @Test
    void aKeyThatNobodyAskedForIsAnErrorWithItsPath() {
        assertThatThrownBy(() -> read("{'max':{'json_dept':9}}", root -> root.section("max", Maximums::read)))
                .hasMessage("max.json_dept: unknown key; did you mean 'json_depth'?");
    }

    @Test
    void aMissingKeyIsBlamedOnItsMisspelling() {
        assertThatThrownBy(() -> read("{'URL':'x'}", root -> root.get("url", Values::text)))
                .hasMessage("URL: unknown key; did you mean 'url'?");
        assertThatThrownBy(() -> read("{}", root -> root.get("url", Values::text)))
                .hasMessage("url: is required");
    }

    @Test
    void anAbsentOrEmptySectionHasItsDefaults() {
        for (String json : List.of("{}", "{'max':null}", "{'max':{}}")) {
            assertThat(SectionTest.<Maximums>read(json, root -> root.section("max", Maximums::read)))
                    .isEqualTo(Maximums.DEFAULT);
        }
    }

    @Test
    void oneValueIsAListOfOneAndABadElementIsLocated() {
        Function<Section, List<Boolean>> flags = root -> root.list("flags", Values::flag);

        assertThat(read("{'flags':' Yes'}", flags)).containsExactly(true);
        assertThatThrownBy(() -> read("{'flags':['off','maybe']}", flags)).hasMessage("flags.1: must be true or false");
        assertThatThrownBy(() -> read("{'flags':{}}", flags)).hasMessage("flags: must be a single value");
    }

    @Test
    void namedSectionsKeepTheirOrderAndHaveTheirNamesChecked() {
        Function<Section, Map<String, String>> servers =
                root -> root.named("servers", Values::name, (name, server) -> name);

        assertThat(read("{'servers':{'b':null,'a':{}}}", servers).keySet()).containsExactly("b", "a");
        assertThatThrownBy(() -> read("{'servers':{'a/b':{}}}", servers))
                .hasMessageStartingWith("servers.a/b: a name is");
    }

    @Test
    void aSecretDoesNotPrint() {
        assertThat(List.of(Secret.parse("hunter2"))).hasToString("[[secret]]");
    }

    private static <T> T read(String json, Function<Section, T> reader) {
        return Section.read(Json.MAPPER.readTree(json.replace('\'', '"')), reader);
    }
}
