package dev.sluice.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

class SkimmingParserTest {
    private static final JsonFactory JACKSON = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();
    private static final JsonFactory SKIMMING = new SkimmingParser.Factory(JsonFactory.builder());
    private static final List<String> PIECES = List.of(
            "a",
            " ",
            "plain words",
            "\\\"",
            "\\\",\\\"",
            "\\\\",
            "\\\\\\\"",
            "\\n",
            "\\/",
            "\\u00e9",
            "\\ud83d\\ude00",
            "\\ud83d",
            "\u007f",
            "é",
            "¢",
            "ܐ",
            "ࠀ",
            "한",
            "日本語",
            "\ufffd",
            "😀",
            "\udbff\udfff",
            "\",\"");
    private static final int[] DAMAGE = {
        0, '\n', 0x1f, '"', '\\', 'u', 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xa2, 0xbf, 0xc0, 0xc1, 0xc2, 0xdc, 0xe0, 0xed,
        0xf0, 0xf4, 0xf5, 0xff
    };

    @Property(seed = "10", tries = 300)
    void itGivesJacksonsTokensAndErrorsAtTheSamePlaces(@ForAll long seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 100; round++) {
            byte[] json = strings(random);
            for (int damaged = random.nextInt(3); damaged > 0; damaged--) {
                int damage = random.nextBoolean() ? DAMAGE[random.nextInt(DAMAGE.length)] : random.nextInt();
                json[random.nextInt(json.length)] = (byte) damage;
            }
            int start = random.nextInt(2);
            int length = random.nextInt(4) == 0 ? random.nextInt(json.length) : json.length - start;

            assertThat(trace(SKIMMING, json, start, length)).isEqualTo(trace(JACKSON, json, start, length));
        }
    }

    private static byte[] strings(Random random) {
        StringBuilder json = new StringBuilder(" [\"");
        int variety = 1 + random.nextInt(PIECES.size());
        for (int piece : random.ints(random.nextInt(30), 0, variety).toArray()) {
            json.append(PIECES.get(piece)).append("x".repeat(random.nextInt(4) == 0 ? random.nextInt(40) : 0));
        }
        return json.append("\",12345678]").toString().getBytes(UTF_8);
    }

    private static List<String> trace(JsonFactory factory, byte[] json, int start, int length) {
        List<String> trace = new ArrayList<>();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), json, start, length)) {
            while (parser.nextToken() != null) {
                trace.add(parser.currentToken() + " at "
                        + parser.currentTokenLocation().getByteOffset());
            }
        } catch (JacksonException e) {
            trace.add(e.getMessage());
        }
        return trace;
    }
}
