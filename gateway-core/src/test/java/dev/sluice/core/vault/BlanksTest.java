package dev.sluice.core.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.HeaderAuth;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BlanksTest {
    private static final String TOOL = """
            {"name":"get_secret","title":"secret","inputSchema":{"properties":{"text":{"enum":["secret","t"]}},"maximum":1234}}""";

    @ParameterizedTest
    @ValueSource(strings = {"Bearer secret", "t", "get_secret", "name", "1234", "\":\""})
    void aShortValueLeavesAToolAsItIs(String value) {
        assertThat(new Blanks(credential(value)).outOf(Json.MAPPER.readTree(TOOL)))
                .hasToString(TOOL);
    }

    @Test
    void aShortValueIsTakenFromProseWhereItStandsAlone() {
        JsonNode error =
                Json.MAPPER.readTree("{\"message\":\"get_secret refuses 'secret'\",\"data\":{\"secret\":\"secret\"}}");

        assertThat(new Blanks(credential("Bearer secret")).outOf(error))
                .hasToString("{\"message\":\"get_secret refuses '[secret]'\",\"data\":{\"secret\":\"[secret]\"}}");
    }

    @Test
    void aLongValueIsTakenFromEverywhereAndTheJsonStaysValid() {
        String reply = "{\"X\":X,\"description\":\"aXb\"}".replace("X", "1234567890123456");

        assertThat(new Blanks(credential("1234567890123456")).outOf(Json.MAPPER.readTree(reply)))
                .hasToString("{\"[secret]\":\"[secret]\",\"description\":\"a[secret]b\"}");
    }

    @Test
    void aKeyInTheUrlIsTakenFromProse() {
        Blanks blanks = new Blanks(Credential.NONE, URI.create("https://example.com/mcp?key=a%2Fbcd&db=sales"));

        assertThat(blanks.outOf("No /mcp?key=a%2Fbcd; a/bcd cannot read sales"))
                .isEqualTo("No /mcp?key=[secret]; [secret] cannot read sales");
    }

    private static Credential credential(String value) {
        return new Credential(new HeaderAuth("X-Key", new Secret(value)), Login.UNKNOWN, false);
    }
}
