package dev.sluice.server.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.config.ConfigException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects to anything. */
class NotificationChannelsTest {
    private static final String EMAIL = "'type':'email','from':'a@example.com','to':['b@example.com'],";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'host':'smtp.example.com'                  | STARTTLS | 587
            'host':'smtp.example.com','port':25        | STARTTLS | 25
            'host':'smtp.example.com','port':465       | IMPLICIT | 465
            'host':'smtp.example.com','tls':false      | NONE     | 25
            'host':'localhost','port':2525             | NONE     | 2525
            'host':'localhost','tls':true              | STARTTLS | 587
            """)
    void emailUsesTlsExceptOnLoopbackOrWhenToldNotTo(String keys, SmtpServer.Tls tls, int port) {
        SmtpServer server = ((EmailChannel) read(EMAIL + keys)).server();
        assertThat(server.tls()).isEqualTo(tls);
        assertThat(server.port()).isEqualTo(port);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'slak'                                                      | did you mean 'slack'?
            'type':'slack'                                                     | channels.c.url: is required
            'type':'slack','url':'http://example.com/SECRET'                   | allow_http
            'type':'teams','url':'https://example.com/SECRET x'                | is not a URL
            'type':'pagerduty','routingkey':'SECRET'                           | did you mean 'routing_key'?
            'type':'webhook','url':'https://example.com','secret':'whsec_SECRET!' | base64
            'type':'email','host':'smtp.example.com:25'                        | no scheme or port
            'type':'email','host':'h','password':'SECRET'                      | username: is required
            'type':'email','host':'h','from':'a@example.com'                   | to: is required
            'type':'email','host':'h','from':'nobody'                          | one email address
            """)
    void aBadEntryIsRefusedWithoutRepeatingItsSecret(String keys, String complaint) {
        assertThatThrownBy(() -> read(keys))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("SECRET");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type':'webhook','url':'http://example.com/SECRET','allow_http':true,'secret':'SECRET'",
                "'type':'pagerduty','routing_key':'SECRET'",
                EMAIL + "'host':'h','username':'u','password':'SECRET'"
            })
    void aChannelPrintsNoSecret(String keys) {
        assertThat(read(keys).toString()).contains("[secret]").doesNotContain("SECRET");
    }

    private static Channel read(String keys) {
        return NotifierFixture.read("{'c':{" + keys + "}}").find("c").orElseThrow();
    }
}
