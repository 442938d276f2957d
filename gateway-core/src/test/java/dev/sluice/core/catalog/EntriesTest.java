package dev.sluice.core.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class EntriesTest {
    @Test
    void nullStandsForAFieldThatIsNotSet() {
        JsonNode tool = Entries.tidied(json("""
                {'name':'a','description':null,'outputSchema':null,'annotations':{'title':null},
                 'inputSchema':{'required':null,'properties':{'p':{'default':null}}}}"""));

        assertThat(tool)
                .isEqualTo(json("{'name':'a','annotations':{},'inputSchema':{'properties':{'p':{'default':null}}}}"));
        assertThat(Entries.isValid(tool)).isTrue();
    }

    @Test
    void aPropertyOfAnyValueAndAReferenceThatLeadsSomewhereAreValid() {
        JsonNode tool = Entries.tidied(json("""
                {'name':'a','inputSchema':{'properties':{'p':true}},
                 'outputSchema':{'type':'array','items':{'$ref':'#/$defs/row'},'$defs':{'row':{}}}}"""));

        assertThat(tool.at("/inputSchema/properties/p")).isEqualTo(json("{}"));
        assertThat(Entries.isValid(tool)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'description':5",
                "'title':[]",
                "'annotations':'safe'",
                "'inputSchema':{'type':'array'}",
                "'annotations':{'readOnlyHint':'true'}",
                "'inputSchema':{'properties':{'a':'string'}}",
                "'inputSchema':{'required':[1]}",
                "'outputSchema':{'required':true}",
                "'outputSchema':{'properties':{'a':{'$ref':'#/$defs/gone'}}}",
                "'icons':'x'",
                "'_meta':'x'"
            })
    void aFieldOfTheWrongTypeIsNotValid(String field) {
        assertThat(Entries.isValid(json("{'name':'a',%s}".formatted(field)))).isFalse();
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
