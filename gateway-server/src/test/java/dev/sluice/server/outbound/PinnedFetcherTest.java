package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.client.Fetcher;
import dev.sluice.core.http.Outbound;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No name server knows the host, so only the given address can have led to the server. */
class PinnedFetcherTest {
    private static final String HOST = "app.invalid";

    @TempDir
    private Path directory;

    private Pki pki;

    @BeforeEach
    void trust() throws Exception {
        pki = new Pki();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Content-Length: 2\r\n\r\n{}", "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n", "\r\n{}"
            })
    void theGivenAddressIsAskedUnderTheHostsName(String rest) throws Exception {
        try (RawServer server = serve(HOST, "HTTP/1.1 200 OK\r\ncache-control: max-age=9\r\n" + rest)) {
            Fetcher.Reply reply = get(server, Duration.ofMinutes(1));

            assertThat(reply.body()).asString(UTF_8).isEqualTo("{}");
            assertThat(reply.cacheControl()).containsExactly("max-age=9");
            assertThat(server.requests).singleElement().asString().startsWith("GET /c.json HTTP/1.1\r\nHost: " + HOST);
        }
    }

    @Test
    void aHostWithAnothersCertificateIsSentNothing() throws Exception {
        try (RawServer server = serve("other.invalid", RawServer.ok("{}"))) {
            assertFails(server, "the server's certificate is for another host name");
            assertThat(server.requests).isEmpty();
        }
    }

    @Test
    void aReplyThatIsTooLargeCutShortOrNotHttpIsNamed() throws Exception {
        try (RawServer large = serve(HOST, RawServer.ok("x".repeat(64 << 10)));
                RawServer cut = serve(HOST, "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{}");
                RawServer other = serve(HOST, "SSH-2.0-OpenSSH_9 x y\r\n\r\n")) {
            assertFails(large, "the reply was larger than 64 KiB");
            assertFails(cut, Causes.CLOSED);
            assertFails(other, Causes.NOT_HTTP);
        }
    }

    @Test
    void theTimeoutCoversTheWholeReply() throws Exception {
        try (RawServer server = new RawServer(pki.server(HOST), RawServer.always(RawServer.STREAM))) {
            assertThatThrownBy(() -> get(server, Duration.ofMillis(300)))
                    .hasMessage("no complete reply came within 300ms");
        }
    }

    private RawServer serve(String name, String reply) throws Exception {
        return new RawServer(pki.server(name), peer -> peer.answer(reply));
    }

    private void assertFails(RawServer server, String cause) {
        assertThatThrownBy(() -> get(server, Duration.ofMinutes(1)))
                .isInstanceOf(IOException.class)
                .hasMessage(cause);
    }

    private Fetcher.Reply get(RawServer server, Duration timeout) throws IOException {
        Outbound unused = request -> {
            throw new AssertionError("There is no proxy");
        };
        return new PinnedFetcher(Egress.of(pki.writeTo(directory), Map.of()), unused)
                .get(
                        URI.create("https://%s:%d/c.json".formatted(HOST, server.port())),
                        List.of(InetAddress.getLoopbackAddress()),
                        timeout);
    }
}
