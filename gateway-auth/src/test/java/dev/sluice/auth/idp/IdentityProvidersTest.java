package dev.sluice.auth.idp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.fixture.Configs;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Section;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentityProvidersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a.audience: is required       | 'a':{'issuer':'https://id.example'}
            a.client_id: is required      | 'a':{'issuer':'https://id.example','client_secret':'s'}
            a.issuer: plain http          | 'a':{'issuer':'http://id.example','audience':'x'}
            a.issuer: must be the         | 'a':{'issuer':'https://id.example/.well-known/openid-configuration','audience':'x'}
            a.email_clam: unknown key     | 'a':{'issuer':'https://id.example','audience':'x','email_clam':'m'}
            b.issuer: is already the      | 'a':{'issuer':'https://id.example','audience':'x'},'b':{'issuer':'https://id.example','audience':'y'}
            """)
    void aBadEntryIsNamed(String message, String entries) {
        assertThatThrownBy(() -> read(entries))
                .isInstanceOf(ConfigException.class)
                .hasMessageStartingWith("identity_providers." + message);
    }

    @Test
    void anIssuerIsKeptAsWritten() {
        assertThat(read("'a':{'issuer':'http://id.example/t/','audience':['x','y'],'allow_http':true}")
                        .byIssuer())
                .containsExactly(Map.entry(
                        "http://id.example/t/",
                        new IdentityProvider(
                                "a",
                                "http://id.example/t/",
                                List.of("x", "y"),
                                null,
                                "groups",
                                null,
                                false,
                                true,
                                null)));
    }

    private static IdentityProviders read(String entries) {
        return Section.read(Configs.json("{'identity_providers':{%s}}".formatted(entries)), IdentityProviders::read);
    }
}
