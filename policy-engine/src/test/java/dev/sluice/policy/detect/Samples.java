package dev.sluice.policy.detect;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ToolResults;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.validator.routines.checkdigit.CheckDigitException;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;

/** Made-up values, sensitive and ordinary. Check digits are not computed by the code under test. */
record Samples(Random random) {
    static final Detectors ALL = new Detectors(EnumSet.allOf(Detector.class), List.of(), new Columns(List.of()));

    static String inText(String text) {
        return "{\"content\":[{\"type\":\"text\",\"text\":" + RawJson.of(text) + "}],\"isError\":false}";
    }

    static RawJson mask(String message, Detectors detectors) {
        Scan scan = Scan.ofMessage(RawJson.trusted(message));
        scan.hide(detectors);
        return scan.masked();
    }

    static String maskText(String text, Detectors detectors) {
        return ToolResults.text(mask(inText(text), detectors));
    }

    String sensitive(Detector kind) {
        return switch (kind) {
            case EMAIL ->
                fill(pick("ana.ruiz##", "o'neil#", "josé+tag#", "B_###") + pick("@example.com", "@mail.example.co.uk"));
            case PHONE ->
                fill(pick("+34 6## ### ###", "+1415#######", "(415) ###-####", "212-###-####", "+44 20 #### ####"));
            case CARD -> card().replaceAll("(\\d{4})(?=\\d)", "$1" + pick("", " ", "-"));
            case SSN -> fill(pick("1##-4#-2###", "5## 1# 7###"));
            case IBAN -> iban().replaceAll("(\\w{4})(?=\\w)", "$1" + pick("", " "));
            case ES_ID -> spanishId();
            case SECRET -> fill(pick("AKIA" + "Q#".repeat(8), "ghp_" + "a#B".repeat(12), "sk-" + "x#".repeat(16)));
        };
    }

    String ordinary() {
        return switch (random.nextInt(4)) {
            case 0 -> new UUID(random.nextLong(), random.nextLong()).toString();
            case 1 ->
                fill(pick("2026-0#-1# 1#:0#:3#.###", "2026-0#-1#T1#:0#:3#+01:00", "2026-0#-2#", "20260#1#1#0#3#"));
            case 2 -> fill(pick("17########", "17###########", "17##############", "17########.#########"));
            default ->
                fill(pick(
                        "#####",
                        "#########",
                        "ORD-2026-######",
                        "####.##",
                        "-######.##",
                        "0.################",
                        "10.1#.1##.2#",
                        "shipped"));
        };
    }

    String card() {
        String body = fill(pick("4##############", "52#############", "37############", "6011###########"));
        try {
            return body + LuhnCheckDigit.LUHN_CHECK_DIGIT.calculate(body);
        } catch (CheckDigitException e) {
            throw new IllegalStateException(e);
        }
    }

    private String iban() {
        String form = fill(pick("ES" + "#".repeat(20), "DE" + "#".repeat(18), "GBWEST" + "#".repeat(14)));
        String digits = (form.substring(2) + form.substring(0, 2) + "00")
                .chars()
                .mapToObj(c -> Integer.toString(Character.digit(c, 36)))
                .collect(Collectors.joining());
        int check = 98 - new BigInteger(digits).mod(BigInteger.valueOf(97)).intValue();
        return "%s%02d%s".formatted(form.substring(0, 2), check, form.substring(2));
    }

    private String spanishId() {
        int series = random.nextInt(3);
        String digits = fill("#######");
        char letter = "TRWAGMYFPDXBNJZSQVHLCKE".charAt(Integer.parseInt(series + digits) % 23);
        return pick("" + series, "" + "XYZ".charAt(series)) + digits + pick("", "-") + letter;
    }

    String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    String fill(String form) {
        return Pattern.compile("#").matcher(form).replaceAll(any -> Integer.toString(random.nextInt(10)));
    }
}
