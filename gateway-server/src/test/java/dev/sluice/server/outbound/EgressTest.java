package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Decisions alone: nothing here connects or resolves. */
class EgressTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    *                      | a.test             | true
                    x.test, A.Test  y.test | a.test.            | true
                    a.test                 | b.a.test           | true
                    .a.test                | a.test             | true
                    *.a.test               | c.B.a.test         | true
                    a.test                 | ba.test            | false
                    a.test                 | a.test.example     | false
                    a.test:443             | a.test             | true
                    a.test:443             | a.test:8443        | false
                    192.0.2.0/25           | 192.0.2.127        | true
                    192.0.2.0/25           | 192.0.2.128        | false
                    192.0.2.7:8443         | 192.0.2.7:8443     | true
                    2.7                    | 192.0.2.7          | false
                    0.0.0.0/0              | 192.0.2.7          | true
                    0.0.0.0/0              | a.test             | false
                    0.0.0.0/0              | [2001:db8::1]      | false
                    2001:db8::/32          | [2001:DB8::1]      | true
                    2001:db8:0::1          | [2001:db8::1]      | true
                    [2001:db8::1]:8443     | [2001:db8::1]:8443 | true
                    ,192.0.2.7/99,a.test/8 | 192.0.2.7          | false
                    """)
    void noProxyTakesTheUsualForms(String list, String authority, boolean direct) {
        assertThat(proxy("https://" + authority, Map.of("HTTPS_PROXY", "proxy.test", "NO_PROXY", list)) == null)
                .isEqualTo(direct);
    }

    @Test
    void eachSchemeHasItsVariableAndLowerCaseWins() {
        var env = Map.of(
                "https_proxy", "lower.test", "HTTPS_PROXY", "upper.test", "http_proxy", "", "HTTP_PROXY", "plain.test");

        assertThat(proxy("https://a.test", env)).hasToString("lower.test:80");
        assertThat(proxy("http://a.test", env)).hasToString("plain.test:80");
        assertThat(proxy("http://a.test", Map.of("HTTPS_PROXY", "upper.test"))).isNull();
    }

    @Test
    void loopbackIsDirectUnlessItIsHttpsAndTheProxyIsLocal() {
        var local = Map.of("HTTPS_PROXY", "[::1]:3128", "HTTP_PROXY", "[::1]:3128");

        assertThat(proxy("https://localhost", Map.of("HTTPS_PROXY", "proxy.test")))
                .isNull();
        assertThat(proxy("http://127.0.0.1", local)).isNull();
        assertThat(proxy("https://localhost", local)).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({
        "HTTP://u:p%40+%C3%A9@my_proxy:3128/, u:p@+é",
        "u:p@ss%@my_proxy:3128, u:p@ss%",
        "token@my_proxy:3128, token:"
    })
    void theLoginComesFromTheUrlAndIsNeverPrinted(String url, String login) {
        HttpProxy proxy = proxy("https://a.test", Map.of("HTTPS_PROXY", url));

        assertThat(proxy).hasToString("my_proxy:3128");
        assertThat(proxy.authorization())
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "socks5://u:secret@proxy.test",
                "https://u:secret@proxy.test",
                "http://u:secret@proxy.test:99999",
                "http://u:secret@"
            })
    void aProxyThatCannotBeUsedIsRefusedAndNotBypassed(String url) {
        assertThatThrownBy(() -> Egress.of(null, Map.of("HTTPS_PROXY", url)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("HTTPS_PROXY must name an http proxy")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aBadCaFileIsNamedWithItsFault(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("ca.pem");
        String pem = new Pki().pem();

        assertRefused(file, file + " does not exist");
        assertRefused(directory, directory + " is not a file that Sluice may read");
        assertRefused(Files.writeString(file, "hello"), file + " holds no PEM certificate");
        assertRefused(Files.writeString(file, pem + pem.substring(0, 200)), "certificate 2 in " + file + " is damaged");
    }

    private static void assertRefused(Path file, String message) {
        assertThatThrownBy(() -> Egress.of(file, Map.of()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message);
    }

    private static HttpProxy proxy(String url, Map<String, String> env) {
        return Egress.of(null, env).proxyFor(URI.create(url));
    }
}
