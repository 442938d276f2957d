package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;

class PlantedValuesTest {
    /** Each takes a JSON value. */
    private static final List<String> FIELDS = List.of(
            "{\"content\":[{\"type\":\"text\",\"text\":%s}]}",
            "{\"content\":[],\"structuredContent\":{\"type\":%s}}",
            "{\"structuredContent\":{\"a\":[{\"progressToken\":[%s]}]}}",
            "{\"content\":[{\"type\":\"resource\",\"resource\":{\"uri\":\"a:b\",\"text\":%s}}]}",
            "{\"content\":[{\"type\":\"resource_link\",\"description\":%s}]}",
            "{\"code\":-32603,\"message\":%s}",
            "{\"code\":1,\"message\":\"\",\"data\":%s}",
            "{\"progressToken\":7,\"progress\":1,\"message\":%s}",
            "{\"_meta\":{\"note\":%s}}");

    @Property(seed = "6", tries = 3000)
    void aPlantedValueIsReplacedAndNothingElseChanges(@ForAll long seed, @ForAll Detector kind) {
        Samples samples = new Samples(new Random(seed));
        Random random = samples.random();
        String around = samples.pick("%s", "a\n%s\tb", "é😀 \"%s\".", "(%s)", "x,%s,\r\n", "<b>%s</b>", "%s\\");
        String value = samples.sensitive(kind);
        String planted = RawJson.of(around.formatted(value)).toString();
        String expected = RawJson.of(around.formatted("[" + kind.kind + "]")).toString();
        int depth = random.nextInt(5);
        for (int i = 0; i < depth; i++) {
            String frame = i > 0 ? samples.pick("[%s]", "{\"k\": %s}") : samples.pick("[%s]", "{%s:1}", "{\"k\":%s}");
            planted = RawJson.of(frame.formatted(escapeSome(planted, random))).toString();
            expected = RawJson.of(frame.formatted(expected)).toString();
        }
        String field = FIELDS.get(random.nextInt(FIELDS.size()));

        RawJson masked = Samples.mask(field.formatted(escapeSome(planted, random)), Samples.ALL);

        assertThat(unfold(masked.toString())).isEqualTo(unfold(field.formatted(expected)));
    }

    @Property(seed = "6", tries = 200)
    void aCardAsANumberBecomesAStringAtAnyDepth(@ForAll long seed) {
        Samples samples = new Samples(new Random(seed));
        String form = samples.pick("{\"n\":%s}", "[1, %s ,null]", "{\"a\":\"\\\\\",\"n\": [%s]}");
        String planted = form.formatted(samples.card() + samples.pick("", ".00"));
        String expected = form.formatted("\"[card]\"");
        for (int depth = samples.random().nextInt(7); depth > 0; depth--) {
            planted = "[" + RawJson.of(planted) + "]";
            expected = "[" + RawJson.of(expected) + "]";
        }

        assertThat(unfold(Samples.mask(planted, Samples.ALL).toString())).isEqualTo(unfold(expected));
    }

    @Property(seed = "6", tries = 30)
    void wholeValuesAreMaskedWhereverADocumentIsCut(@ForAll long seed, @ForAll Detector kind) {
        String value = new Samples(new Random(seed)).sensitive(kind);
        String document = "[[%1$s],[%2$s],[%1$s]]".formatted(RawJson.of(value), RawJson.of("a\n" + value));

        for (int cut = 0; cut <= document.length(); cut++) {
            assertThat(Samples.maskText(document.substring(0, cut), Samples.ALL))
                    .doesNotContain(value);
        }
    }

    @Property(seed = "6", tries = 50)
    void textInABlobIsMaskedAndEncodedAgain(@ForAll long seed, @ForAll Detector kind) {
        Samples samples = new Samples(new Random(seed));
        var charset = java.nio.charset.Charset.forName(samples.pick("UTF-8", "UTF-16", "ISO-8859-1"));
        UnaryOperator<String> message = value ->
                "{\"content\":[{\"type\":\"resource\",\"resource\":{\"blob\":\"%s\",\"mimeType\":\"text/csv\"}}]}"
                        .formatted(Base64.getEncoder().encodeToString(("año,x\r\n1," + value).getBytes(charset)));

        assertThat(Samples.mask(message.apply(samples.sensitive(kind)), Samples.ALL))
                .hasToString(message.apply("[" + kind.kind + "]"));
    }

    @Property(seed = "6", tries = 30)
    void soIsTextThatGoesByABinaryType(@ForAll long seed, @ForAll Detector kind) {
        UnaryOperator<String> message =
                value -> "{\"contents\":[{\"blob\":\"%s\",\"mimeType\":\"application/octet-stream\"}]}"
                        .formatted(Base64.getEncoder().encodeToString(("1," + value).getBytes(UTF_8)));

        assertThat(Samples.mask(message.apply(new Samples(new Random(seed)).sensitive(kind)), Samples.ALL))
                .hasToString(message.apply("[" + kind.kind + "]"));
    }

    @Property(seed = "6", tries = 100)
    void aTerminalsColoursHideNothing(@ForAll long seed, @ForAll Detector kind) {
        UnaryOperator<String> message =
                value -> RawJson.of("\033[1;31m" + value + "\033[0m").toString();

        assertThat(Samples.mask(message.apply(new Samples(new Random(seed)).sensitive(kind)), Samples.ALL))
                .hasToString(message.apply("[" + kind.kind + "]"));
    }

    /** Writes some characters of a JSON string as escapes, as encoders variously do. */
    private static String escapeSome(String json, Random random) {
        return Pattern.compile("\\\\u....|\\\\.|[@+'é -]").matcher(json).replaceAll(found -> {
            String written = found.group();
            char last = written.charAt(written.length() - 1);
            boolean escape = (written.length() == 1 || last == '"' || last == '\\') && random.nextInt(3) == 0;
            return Matcher.quoteReplacement(escape ? "\\u%04x".formatted((int) last) : written);
        });
    }

    /** Parses every level, so that it fails if any has stopped being JSON. */
    private static Object unfold(String json) {
        return unfold(Json.MAPPER.readTree(json));
    }

    private static Object unfold(JsonNode node) {
        if (node.isString() && node.stringValue().matches("(?s)(\\{|\\[[\"1]).*")) {
            return unfold(node.stringValue());
        }
        return node.isContainer()
                ? List.of(
                        List.copyOf(node.propertyNames()),
                        node.valueStream().map(PlantedValuesTest::unfold).toList())
                : node;
    }
}
