package dev.sluice.policy.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest {
    private static final Detectors COLUMNS = new Detectors(Set.of(), List.of(), new Columns(List.of("*salary")));
    private static final String RESULT = """
            {"query_id":"01c2","result_set":{"data":[["1","91\\"000",null],["2",null,"x"],["3",91000,"y"]],\
            "resultSetMetaData":{"partitionInfo":[{"rowCount":3}],\
            "rowType":[{"name":"ID"},{"length":0,"name":"BASE_SALARY"},{"name":"NOTE"}]}}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            where email='ana@example.com'.         | where email='[email]'.
            3782 822463 10005 12/29                | [card] 12/29
            1,4111111111111111,x                   | 1,[card],x
            12.345.678-Z or x1234567l              | [es_id] or [es_id]
            +34612345678 (415) 555-2671            | [phone]
            +44 20 7946 0958 020 7946 0959         | [phone]
            +34 612 345 678 078-05-1120            | [phone]
            612 345 678                            | [phone]
            +1 (415) 555-0132 2026                 | [phone] 2026
            {"ssn":123456789,"id":123456789}       | {"ssn":"[ssn]","id":123456789}
            {"a@x.com":1,"b@x.com":2}              | {"[email]":1,"[email-2]":2}
            {"password":"a\\"b","n":"c"}           | {"password":"[secret]","n":"c"}
            ["token='abc","it's"]                  | ["token='[secret]","it's"]
            [["41111111111111                      | [["[card]
            [["ana.ruiz@exam                       | [["[email]
            """)
    void masks(String text, String expected) {
        assertThat(Samples.maskText(text, Samples.ALL)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4111111111111112",
                "0.4111111111111111",
                "+12345678.90",
                "12345678A",
                "000-12-3456",
                "left-pad@1.3.0",
                "ES9121000418450200051333",
                "01c2582d-0001-9123-0001-392601116f26",
                "from @db.schema.stage",
                "192.168.100.200",
                "6715ef8d-26f7-ba94-a6bd-9e231cf61349"
            })
    void leavesAlone(String text) {
        assertThat(Samples.maskText(text, Samples.ALL)).isEqualTo(text);
    }

    @Test
    void aColumnIsMaskedAlthoughItsNameComesLast() {
        assertThat(Samples.maskText(RESULT, COLUMNS))
                .isEqualTo(RESULT.replace("91\\\"000", "[column]").replace("91000", "\"[column]\""));
    }

    @Test
    void aColumnStaysMaskedWhereverTheResultIsCut() {
        for (int cut = 0; cut < RESULT.length(); cut++) {
            assertThat(Samples.maskText(RESULT.substring(0, cut), COLUMNS)).doesNotContain("91");
        }
    }

    @Test
    void searchResultsHaveColumnsToo() {
        assertThat(Samples.maskText("{\"results\":[{\"salary\":{\"a\":1},\"id\":\"2\"}]}", COLUMNS))
                .isEqualTo("{\"results\":[{\"salary\":\"[column]\",\"id\":\"2\"}]}");
    }

    @Test
    void aPatternSeesEachValueAndNotTheJsonAroundIt() {
        assertThat(Samples.maskText("{\"k\":[\"é😀 E-12\",\"E-12\",12,true]}", pattern("^(E-)?12$|[,:]|😀")))
                .isEqualTo("{\"k\":[\"é[own] E-12\",\"[own]\",\"[own]\",true]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"content\":[{\"data\":\"ab/4111111111111111/cd=\",\"type\":\"image\",\"mimeType\":\"image/png\"}],\"isError\":false}",
                "{\"progressToken\":\"4111111111111111\",\"progress\":4111111111111111}"
            })
    void notEvenAPatternForEverythingBreaksTheProtocol(String message) {
        assertThat(Samples.mask(message, pattern(".+"))).hasToString(message);
        assertThat(Samples.mask(message, Samples.ALL)).hasToString(message);
    }

    @ParameterizedTest
    @Timeout(60)
    @ValueSource(
            strings = {
                "a@",
                "a.",
                "1 ",
                "+1",
                "\\",
                "\"",
                "[",
                "{\"data\":[[",
                "4111111111111111,",
                "pwd='",
                "ES91 ",
                "\\u005c"
            })
    void aLongRepetitionIsSearchedToItsEnd(String unit) {
        Detectors both = new Detectors(Samples.ALL.builtIn(), List.of(), COLUMNS.columns());

        String masked = Samples.maskText("[" + unit.repeat(500_000 / unit.length()) + "\n ana@example.com", both);

        assertThat(masked.contains("ana@")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "{\"content\":[],\"_meta\":%s}",
                "{\"content\":[%s]}",
                "{\"content\":[{\"type\":\"text\",\"annotations\":%s,\"_meta\":{\"progressToken\":4111111111111111}}]}",
                "{\"contents\":[%s],\"progressToken\":4111111111111111}",
                "{\"code\":1,\"message\":\"\",\"data\":%s}",
                "{\"content\":[{\"type\":\"image\",\"mimeType\":\"text/plain\",\"data\":\"4111111111111111\"}]}"
            })
    void aProtocolFieldIsDataWhereTheProtocolHasNone(String message) {
        String fields =
                "{\"code\":4111111111111111,\"total\":4111111111111111,\"mimeType\":\"text/plain\",\"data\":\"4111111111111111\"}";

        assertThat(Samples.mask(message.formatted(fields), Samples.ALL).toString())
                .doesNotContain("4111");
    }

    @ParameterizedTest
    @CsvSource({"éAB1,éAB1", "😀AB1,😀AB1", "AB1é,[own]é", "é😀ZZZ€ZZZ,é😀[own]€[own]"})
    void aPatternIsAnchoredAtTheStartAloneWhateverTheScript(String text, String expected) {
        assertThat(Samples.maskText(text, pattern("^AB\\d|ZZZ"))).isEqualTo(expected);
    }

    private static Detectors pattern(String expression) {
        return new Detectors(Set.of(), List.of(CustomPattern.parse("own", expression)), new Columns(List.of()));
    }
}
