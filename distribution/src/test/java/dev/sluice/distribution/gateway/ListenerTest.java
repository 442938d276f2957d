package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.toolCall;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** HTTP as it is on the wire. */
class ListenerTest {
    private static final String CLOSE = "Connection: close\r\n";

    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static String token;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo", "never");
        gateway = TestGateway.start(
                directory,
                "allowed_hosts: [Sluice.Internal]\nmax: {request_body: 1KiB}\nservers: {fake: {%s}}"
                        .formatted(entry(upstream)));
        token = gateway.token(ANA);
    }

    @AfterEach
    void noRefusedCallWentUpstream() {
        assertThat(Fixtures.callsOf(upstream, "never")).isEmpty();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @ParameterizedTest
    @CsvSource({
        "localhost,200",
        "LOCALHOST:8080,200",
        "127.0.0.1:1,200",
        "[::1]:8080,200",
        "sluice.internal,200",
        "other.example,403",
        "localhost.other.example,403",
        "'',403"
    })
    void onlyTheGatewaysOwnHostNamesAreServed(String host, int status) throws IOException {
        assertThat(exchange(
                        post("1", status == 200 ? "echo" : "never", CLOSE).replace("Host: localhost", "Host: " + host)))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void probesMayUseAnyHostName() throws IOException {
        assertThat(exchange("GET /healthz HTTP/1.0\r\n\r\n")).startsWith("HTTP/1.1 200");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        String replies = exchange(post("\"first\"", "echo", "") + "HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
                + "GET /nowhere HTTP/1.1\r\nHost: localhost\r\n\r\n" + post("\"last\"", "echo", CLOSE)
                + post("1", "never", ""));

        assertThat(replies)
                .containsSubsequence("200 OK", "\"first\"", "200 OK", "\r\n\r\nHTTP/1.1 404", "200 OK", "\"last\"");
    }

    @Test
    void aClientThatReadsNoRepliesIsNoLongerRead() throws IOException {
        ByteBuffer requests = US_ASCII.encode(
                ("GET /assets/auth.css HTTP/1.1\r\nHost: localhost\r\nPadding: " + "x".repeat(2_000) + "\r\n\r\n")
                        .repeat(100));
        long limit = 96 << 20;
        long written = 0;
        try (SocketChannel socket =
                        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), gateway.port()));
                Selector writable = Selector.open()) {
            socket.configureBlocking(false).register(writable, SelectionKey.OP_WRITE);
            while (written < limit && writable.select(key -> {}, 1_000) > 0) {
                written += socket.write(requests.hasRemaining() ? requests : requests.rewind());
            }
        }

        assertThat(written).isLessThan(limit);
    }

    @Test
    void expectIsAnsweredBeforeTheBodyIsSent() throws IOException {
        String request = post("1", "echo", "Expect: 100-continue\r\n" + CLOSE);
        int body = request.indexOf('{');
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request.substring(0, body).getBytes(UTF_8));
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 100");
            socket.getOutputStream().write(request.substring(body).getBytes(UTF_8));

            assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).contains("HTTP/1.1 200", "\"result\"");
        }
    }

    @Test
    void anOversizedBodyIsRefusedAsSoonAsThatIsKnown() throws IOException {
        assertThat(exchange(head("Expect: 100-continue\r\nContent-Length: 2000\r\n")))
                .startsWith("HTTP/1.1 413")
                .contains("1 KiB");
        assertThat(exchange(head("Transfer-Encoding: chunked\r\n")
                        + chunk(" ".repeat(600)).repeat(2)))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void aChunkedBodyIsPutTogether() throws IOException {
        String chunks = toolCall("1", "echo", "{}")
                .chars()
                .mapToObj(Character::toString)
                .map(ListenerTest::chunk)
                .collect(Collectors.joining());

        assertThat(exchange(head("Transfer-Encoding: chunked\r\n" + CLOSE) + chunks + chunk("")))
                .contains("\"result\"");
    }

    @Test
    void whatIsNotHttpOrIsAmbiguousIsRefusedAndTheConnectionClosed() throws IOException {
        String call = toolCall("1", "never", "{}");

        assertThat(exchange("hello\r\n\r\n")).startsWith("HTTP/1.1 400");
        assertThat(exchange(post("1", "never", "Content-Length: 3\r\n"))).startsWith("HTTP/1.1 400");
        assertThat(exchange(head("Transfer-Encoding: chunked\r\n") + chunk(call) + "zz\r\n"))
                .startsWith("HTTP/1.1 400");
        assertThat(exchange(head("Content-Length: 3\r\nTransfer-Encoding: chunked\r\n") + chunk(call) + chunk("")))
                .startsWith("HTTP/1.1 400");
        assertThat(exchange(post("1", "never", "Host: other.example\r\n"))).startsWith("HTTP/1.1 403");
        assertThat(exchange(post("1", "never", "Padding: " + "x".repeat(70_000) + "\r\n")))
                .startsWith("HTTP/1.1 431");
    }

    @Test
    void theListenerSpeaksTls(@TempDir Path directory) throws Exception {
        KeyStore keys = selfSigned(directory);
        Files.writeString(
                directory.resolve("cert.pem"),
                pem("CERTIFICATE", keys.getCertificate("mykey").getEncoded()));
        Files.writeString(
                directory.resolve("key.pem"),
                pem(
                        "PRIVATE KEY",
                        keys.getKey("mykey", "password".toCharArray()).getEncoded()));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);

        try (TestGateway secure = TestGateway.start(
                        directory,
                        "tls: {certificate: cert.pem, key: key.pem}\nservers: {fake: {%s}}"
                                .formatted(entry(upstream)));
                Socket socket = tls.getSocketFactory().createSocket("localhost", secure.port())) {
            assertThat(exchange(socket, post("1", "echo", CLOSE).replace(token, secure.token(ANA))))
                    .startsWith("HTTP/1.1 200")
                    .contains("\"result\"");
            assertThatThrownBy(() -> Http.get(secure.url("/healthz"))).hasCauseInstanceOf(IOException.class);
        }
    }

    private static KeyStore selfSigned(Path directory) throws Exception {
        Path store = directory.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-storepass",
                        "password",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        return KeyStore.getInstance(store.toFile(), "password".toCharArray());
    }

    private static String pem(String kind, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(der));
    }

    private static String post(String id, String tool, String headers) {
        String body = toolCall(id, tool, "{}");
        return head(headers + "Content-Length: " + body.length() + "\r\n") + body;
    }

    private static String head(String headers) {
        return "POST /mcp/fake HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n%s\r\n"
                .formatted(token, headers);
    }

    private static String chunk(String data) {
        return "%x\r\n%s\r\n".formatted(data.length(), data);
    }

    private static Socket connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), gateway.port());
        socket.setSoTimeout(60_000);
        return socket;
    }

    private static String exchange(String request) throws IOException {
        try (Socket socket = connect()) {
            return exchange(socket, request);
        }
    }

    /** All that comes back until the gateway closes its side. */
    private static String exchange(Socket socket, String request) throws IOException {
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
