package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import tools.jackson.databind.JsonNode;

/** Slices agree with Jackson's tree, however the JSON is spaced and however deep it was indexed. */
class SlicesTest {
    private static final JsonReader STRICT = JsonReader.strict(128);

    @Property(seed = "1", tries = 500)
    void everySliceIsExactlyItsValue(@ForAll("documents") String json, @ForAll @IntRange(max = 4) int levels) {
        RawJson raw = STRICT.read(json.getBytes(UTF_8), levels);

        assertThat(raw).hasToString(json.strip());
        assertAgree(raw, Json.MAPPER.readTree(json));
    }

    @Property(seed = "2", tries = 300)
    void whatIsTakenApartGoesBackTogether(@ForAll("documents") String json) {
        JsonText rebuilt = rebuild(JsonReader.LENIENT.read(json.getBytes(UTF_8), 1));

        assertThat(rebuilt.toBytes()).hasSize(rebuilt.length());
        assertThat(Json.MAPPER.readTree(rebuilt.toBytes())).isEqualTo(Json.MAPPER.readTree(json));
    }

    @Property(seed = "3", tries = 2_000)
    void aDamagedDocumentIsRefusedUnlessJacksonReadsItToo(
            @ForAll("documents") String json, @ForAll @IntRange(max = 500) int place, @ForAll("damage") String damage) {
        int at = json.offsetByCodePoints(0, place % json.codePointCount(0, json.length()));
        byte[] damaged =
                (json.substring(0, at) + damage + json.substring(json.offsetByCodePoints(at, 1))).getBytes(UTF_8);
        JsonNode tree = Json.readOrMissing(damaged);

        if (tree.isMissingNode()) {
            assertThatThrownBy(() -> JsonReader.LENIENT.read(damaged, 2)).isInstanceOf(MalformedJsonException.class);
        } else {
            assertAgree(JsonReader.LENIENT.read(damaged, 2), tree);
        }
    }

    @Property(seed = "4", tries = 300)
    void anyTextSurvivesQuoting(@ForAll String text) {
        assertThat(RawJson.of(text).string()).isEqualTo(text);
        assertThat(RawJson.of(text).tree().stringValue()).isEqualTo(text);
    }

    private static void assertAgree(RawJson raw, JsonNode tree) {
        assertThat(raw.tree()).isEqualTo(tree);
        assertThat(raw.toString()).isEqualTo(raw.toString().strip());
        assertThat(List.of(raw.isNull(), raw.isObject(), raw.isArray(), raw.isInteger(), raw.isTrue()))
                .containsExactly(
                        tree.isNull(),
                        tree.isObject(),
                        tree.isArray(),
                        tree.isIntegralNumber(),
                        tree.isBoolean() && tree.booleanValue());
        assertThat(raw.string()).isEqualTo(tree.isString() ? tree.stringValue() : null);
        assertThat(raw.members().keySet()).containsExactlyElementsOf(tree.propertyNames());
        raw.members().forEach((name, value) -> assertAgree(value, tree.get(name)));
        List<RawJson> elements = raw.elements();
        assertThat(elements).hasSize(tree.isArray() ? tree.size() : 0);
        IntStream.range(0, elements.size()).forEach(i -> assertAgree(elements.get(i), tree.get(i)));
    }

    private static JsonText rebuild(RawJson raw) {
        if (raw.isArray()) {
            return new ArrayText(
                    raw.elements().stream().map(SlicesTest::rebuild).toList());
        }
        return raw.isObject() ? ObjectText.copyOf(raw, name -> false) : raw;
    }

    @Provide
    Arbitrary<String> damage() {
        return Arbitraries.of("", ",", ":", "\"", "\\", "{", "}", "[", "]", "0", "-", ".", " ", "\n", "x");
    }

    @Provide
    Arbitrary<String> documents() {
        return values(3);
    }

    private static Arbitrary<String> values(int depth) {
        Arbitrary<String> scalars = Arbitraries.oneOf(
                strings(), Arbitraries.of("null", "true", "false", "0", "-1", "1.50", "2E+3", "9".repeat(38)));
        if (depth == 0) {
            return spaced(scalars);
        }
        Arbitrary<String> inner = values(depth - 1);
        Arbitrary<String> arrays = inner.list().ofMaxSize(4).map(elements -> "[" + String.join(",", elements) + "]");
        Arbitrary<String> objects = Combinators.combine(
                        spaced(strings()), inner.list().ofMaxSize(4))
                .as((name, members) -> IntStream.range(0, members.size())
                        .mapToObj(i -> name.replaceFirst("\"", "\"" + i) + ":" + members.get(i))
                        .collect(Collectors.joining(",", "{", "}")));
        return spaced(Arbitraries.oneOf(scalars, arrays, objects, objects));
    }

    private static Arbitrary<String> strings() {
        return Arbitraries.of("a", " ", ",", "}", ":", "é", "😀", "\\\"", "\\\\", "\\n", "\\u0041", "\\ud83d\\ude00")
                .list()
                .ofMaxSize(4)
                .map(parts -> '"' + String.join("", parts) + '"');
    }

    private static Arbitrary<String> spaced(Arbitrary<String> text) {
        Arbitrary<String> space = Arbitraries.of("", "", " ", "\r\n\t");
        return Combinators.combine(space, text, space).as((before, value, after) -> before + value + after);
    }
}
