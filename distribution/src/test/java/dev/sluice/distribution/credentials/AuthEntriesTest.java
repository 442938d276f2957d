package dev.sluice.distribution.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.core.config.Section;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.TokenMaker;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.ConnectorAuth;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.StandingAuth;
import dev.sluice.snowflake.SnowflakeConnector;
import java.net.URI;
import java.security.KeyPair;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.openssl.PKCS8Generator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What an entry may say, and what its author is told when it may not. */
class AuthEntriesTest {
    private static final String URL =
            "https://xy12345.eu-west-1.snowflakecomputing.com/api/v2/databases/D/schemas/S/mcp-servers/M";
    private static final Map<String, String> OAUTH = Map.of("type", "oauth", "client_id", "id");
    private static KeyPair keys;

    @BeforeAll
    static void generate() throws Exception {
        keys = Keys.generate("RSA", 2048);
    }

    @Test
    void aKeyPairTokenNamesTheAccountOfTheUrlWithoutItsRegion() throws Exception {
        Instant now = Instant.ofEpochSecond(1_800_000_000);
        TokenMaker maker = ((ConnectorAuth) keyPair(Keys.pem(keys), Map.of())).maker();
        JWTClaimsSet claims = SignedJWT.parse(maker.token(now).reveal()).getJWTClaimsSet();

        assertThat(claims.getSubject()).isEqualTo("XY12345.NIGHTLY");
        assertThat(claims.getIssuer()).matches("XY12345\\.NIGHTLY\\.SHA256:[A-Za-z0-9+/]{43}=");
        assertThat(claims.getExpirationTime()).isEqualTo(now.plusSeconds(300));
        assertThat(maker.dueAt(now)).isEqualTo(now.plusSeconds(30));
        assertThat(maker.toString()).hasSizeLessThan(150);
    }

    @Test
    void aKeyIsTheSameKeyHoweverItIsSaved() throws Exception {
        StandingAuth plain = keyPair(Keys.pem(keys), Map.of());
        assertThat(keyPair("\uFEFF" + Keys.pem(keys).replace("\n", "\r\n") + "\r\n", Map.of()))
                .isEqualTo(plain);
        for (var cipher : List.of(PKCS8Generator.DES3_CBC, PKCS8Generator.AES_256_CBC)) {
            assertThat(keyPair(Keys.encrypted(keys, cipher, "open up"), Map.of("passphrase", "open up")))
                    .isEqualTo(plain);
        }
    }

    @Test
    void aKeyThatCannotBeUsedIsRefusedWithTheCause() throws Exception {
        String encrypted = Keys.encrypted(keys, PKCS8Generator.AES_256_CBC, "right");
        assertThatThrownBy(() -> keyPair(encrypted, Map.of()))
                .hasMessage("private_key: is encrypted; add its 'passphrase'");
        assertThatThrownBy(() -> keyPair(encrypted, Map.of("passphrase", "wrong")))
                .hasMessage("private_key: cannot be decrypted with this passphrase");
        assertThatThrownBy(() -> keyPair(Keys.pem(Keys.generate("RSA", 1024)), Map.of()))
                .hasMessageContaining("2048");
        assertThatThrownBy(() -> keyPair(Keys.pem(keys), Map.of("account", "acme.prod")))
                .hasMessageContaining("ORGANIZATION-ACCOUNT");
        for (String bad : List.of("key.p8", Keys.pem(keys).substring(0, 300), Keys.pem(Keys.generate("EC", 256)))) {
            assertThatThrownBy(() -> keyPair(bad, Map.of())).hasMessageStartingWith("private_key: must be an RSA key");
        }
    }

    @Test
    void anOverrideBelongsToOneCallerWhoExists() {
        Map<String, String> pat = Map.of("type", "pat", "token", "t");
        assertThatThrownBy(() -> server(Map.of("auth_overrides", Map.of("account:nightly", pat))))
                .hasMessageContaining("unknown account 'nightly'");
        assertThatThrownBy(
                        () -> server(Map.of("auth_overrides", Map.of("ana@example.com", pat, "Ana@example.com", pat))))
                .hasMessageContaining("is here twice");
        assertThatThrownBy(() -> server(Map.of("auth_overrides", Map.of("ana@example.com", OAUTH))))
                .hasMessageContaining("unknown value 'oauth'");
    }

    @Test
    void snowflakesTypesAreSnowflakesAloneAndAnExchangeNamesAProviderThatExists() {
        assertThatThrownBy(() -> server(Map.of("kind", "mcp", "auth", Map.of("type", "pat", "token", "t"))))
                .hasMessageContaining("unknown value 'pat'");
        assertThatThrownBy(() -> server(Map.of("auth", Map.of("type", "token_exchange", "identity_provider", "okta"))))
                .hasMessageContaining("unknown identity provider 'okta'");
    }

    @Test
    void snowflakesOwnExchangeIsAtTheAccountsOrigin() {
        assertThat(Section.<Optional<Connector.OwnExchange>>read(
                                Json.object(), auth -> new SnowflakeConnector().ownExchange(auth, URI.create(URL)))
                        .orElseThrow()
                        .tokenUrl())
                .hasToString("https://xy12345.eu-west-1.snowflakecomputing.com/oauth/token");
    }

    @Test
    void aLoginStaysOneIdentifierInTheSqlThatEndsItsGrant() {
        assertThat(new SnowflakeConnector()
                        .remnant(List.of(new Login("a\"; DROP USER b --", null)))
                        .sql())
                .containsExactly(
                        "ALTER USER \"a\"\"; DROP USER b --\" REMOVE DELEGATED AUTHORIZATIONS FROM SECURITY INTEGRATION <integration>;");
    }

    private static StandingAuth keyPair(String pem, Map<String, String> more) {
        Map<String, String> entry = new HashMap<>(more);
        entry.putAll(Map.of("type", "key_pair", "user", "nightly", "private_key", pem));
        return server(Map.of("auth", OAUTH)).readOverride(Json.MAPPER.valueToTree(entry));
    }

    private static Server server(Map<String, ?> keysOfEntry) {
        Map<String, Object> entry = new HashMap<>(keysOfEntry);
        entry.put("url", URL);
        return Section.read(
                        Json.MAPPER.valueToTree(Map.of("servers", Map.of("warehouse", entry))),
                        root -> Registry.read(
                                root, new PublicUrl("http://localhost"), List.of(new SnowflakeConnector())))
                .server("warehouse")
                .orElseThrow();
    }
}
