package dev.sluice.snowflake.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type":["string","null"],"enum":["1","007"]}      | {"type":["string","null"],"enum":["1","007"]}
            {"type":"number","maximum":"1e3","minimum":"-.5"}  | {"type":"number","maximum":1000,"minimum":-0.5}
            {"type":"boolean","default":"True","title":"true"} | {"type":"boolean","default":true,"title":"true"}
            """)
    void aValueGetsTheTypeThatItsSchemaGivesIt(String written, String typed) {
        assertThat(Scalars.retype(Json.MAPPER.readTree(written)).toString()).isEqualTo(typed);
    }
}
