package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.ok;
import static dev.sluice.server.outbound.RawServer.reply;
import static dev.sluice.server.outbound.RawServer.tunnelTo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.upstream.Transport;
import io.netty.pkitesting.CertificateBuilder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two clients trust the same authorities, take the same proxies and fail in the same words. */
class BothClientsTest {
    private static Pki pki;
    private static Path caFile;

    @RegisterExtension
    final Rig rig = new Rig();

    @BeforeAll
    static void createAuthority(@TempDir Path directory) throws Exception {
        pki = new Pki();
        caFile = pki.writeTo(directory);
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyThroughTheCaFile() throws Exception {
        RawServer server = rig.serve(pki.server("localhost"), always(ok("1")));
        String url = "https://localhost:" + server.port();

        assertUnsent(
                Egress.of(null, Map.of()),
                url,
                "the server's certificate is not trusted; if a private authority issued it, name that authority in ca_file");
        assertThat(server.requests).isEmpty();
        assertReaches(egress(), url);
    }

    @Test
    void theCaFileMayBeSavedOnWindowsAndHoldMore(@TempDir Path directory) throws Exception {
        String bundle = "\ufeff" + pki.pem() + "\n\n# Another\n" + new Pki().pem();
        Path file = Files.writeString(directory.resolve("bundle.pem"), bundle.replaceAll("\r?\n", "\r\n"));
        RawServer server =
                rig.serve(pki.server(new CertificateBuilder().addSanIpAddress("127.0.0.1")), always(ok("1")));

        assertReaches(Egress.of(file, Map.of()), "https://127.0.0.1:" + server.port());
    }

    @Test
    void theServerIsToldItsNameAndMayEndItsReplyByClosing() throws Exception {
        List<Object> names = new CopyOnWriteArrayList<>();
        RawServer server = rig.serve(pki.server("localhost"), peer -> {
            names.addAll(((ExtendedSSLSession) ((SSLSocket) peer.socket).getSession()).getRequestedServerNames());
            peer.answer("HTTP/1.1 200 OK\r\n\r\n1");
        });

        assertReaches(egress(), "https://localhost:" + server.port());
        assertThat(names).containsExactly(new SNIHostName("localhost"), new SNIHostName("localhost"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "127.0.0.1"})
    void aCertificateForAnotherNameIsRefused(String host) throws Exception {
        RawServer server = rig.serve(pki.server("other.test"), always(ok("1")));

        assertUnsent(
                egress(), "https://" + host + ":" + server.port(), "the server's certificate is for another host name");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void anExpiredCertificateIsRefused() throws Exception {
        var expired = new CertificateBuilder()
                .addSanDnsName("localhost")
                .notBefore(Instant.EPOCH)
                .notAfter(Instant.EPOCH.plusSeconds(1));
        RawServer server = rig.serve(pki.server(expired), always(ok("1")));

        assertUnsent(
                egress(),
                "https://localhost:" + server.port(),
                "the server's certificate has expired or is not yet valid");
    }

    @Test
    void aServerWithoutTlsIsNamed() throws IOException {
        RawServer server = rig.serve(peer -> {
            peer.in.read();
            peer.write(reply("400 Bad Request", ""));
            peer.awaitHangUp();
        });

        assertUnsent(egress(), "https://127.0.0.1:" + server.port(), "the server does not speak TLS on that port");
    }

    @Test
    void aRefusedConnectionSaysWhetherItWasTheProxys() throws IOException {
        int port = rig.closedPort();

        assertUnsent(egress(), "http://127.0.0.1:" + port, "the connection was refused");
        assertUnsent(via(port), "https://upstream.test", "the proxy could not be reached: the connection was refused");
    }

    @Test
    void httpsIsTunnelledAndTheProxyResolvesTheName() throws Exception {
        RawServer server = rig.serve(pki.server("upstream.test"), always(ok("1")));
        RawServer proxy = rig.serve(tunnelTo(server));

        assertReaches(via(proxy.port()), "https://upstream.test/mcp");
        assertThat(rig.call("https://upstream.test/mcp").all()).containsExactly("1");

        assertThat(proxy.requests)
                .hasSize(2)
                .allMatch(request -> request.startsWith("CONNECT upstream.test:443 HTTP/1.1"));
        assertUnsent(via(proxy.port()), "https://other.test/mcp", "the server's certificate is for another host name");
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 407, 502})
    void aProxyThatRefusesIsQuotedByStatus(int status) throws IOException {
        RawServer proxy = rig.serve(always(reply(status + " No", "<html>", "Proxy-Authenticate: Basic realm=\"r\"")));

        assertUnsent(via(proxy.port()), "https://upstream.test", Causes.proxyRefused(status));
    }

    @Test
    void plainHttpIsHandedToTheProxyWithItsLogin() throws IOException {
        RawServer proxy = rig.serve(always(ok("1")));

        assertReaches(
                Egress.of(null, Map.of("HTTP_PROXY", "u:p@127.0.0.1:" + proxy.port())), "http://upstream.test:81/mcp");

        assertThat(proxy.requests)
                .hasSize(2)
                .allSatisfy(request -> assertThat(request)
                        .startsWith("POST http://upstream.test:81/mcp HTTP/1.1")
                        .contains("Proxy-Authorization: Basic dTpw"));
    }

    @Test
    void aTunnelsLoginGoesToTheProxyAndNoFurther() throws Exception {
        RawServer server = rig.serve(pki.server("upstream.test"), always(ok("1")));
        RawServer proxy = rig.serve(tunnelTo(server));
        String address = "http://u:p@127.0.0.1:" + proxy.port();
        rig.transport = rig.transport(Egress.of(caFile, Map.of("HTTPS_PROXY", address)));

        assertThat(rig.call("https://upstream.test").all()).containsExactly("1");
        // The JDK reads its rule on proxy logins once, so only a new JVM shows that Egress sets it in time.
        Process fresh = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FreshJvm.class.getName(),
                        caFile.toString(),
                        address)
                .redirectErrorStream(true)
                .start();
        String output = new String(fresh.getInputStream().readAllBytes(), UTF_8);

        assertThat(fresh.waitFor()).as(output).isZero();
        assertThat(proxy.requests)
                .hasSize(2)
                .allSatisfy(request -> assertThat(request)
                        .contains("Proxy-Authorization: Basic dTpw")
                        .doesNotContain("Bearer"));
        assertThat(server.requests).hasSize(2).noneMatch(request -> request.contains("dTpw"));
        assertThat(server.requests.get(1)).contains("Authorization: Bearer t");
    }

    static final class FreshJvm {
        private FreshJvm() {}

        public static void main(String[] arguments) throws IOException {
            new JdkOutbound(Egress.of(Path.of(arguments[0]), Map.of("HTTPS_PROXY", arguments[1])))
                    .send(request("https://upstream.test"));
        }
    }

    private static HttpRequest request(String url) {
        return HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer t")
                .POST(HttpRequest.BodyPublishers.ofString("{}"))
                .build();
    }

    private static Egress egress() {
        return Egress.of(caFile, Map.of());
    }

    private static Egress via(int proxyPort) {
        return Egress.of(caFile, Map.of("HTTPS_PROXY", "http://localhost:" + proxyPort));
    }

    private void assertReaches(Egress egress, String url) throws IOException {
        rig.transport = rig.transport(egress);
        assertThat(rig.call(url).all()).containsExactly("1");
        assertThat(new JdkOutbound(egress).send(request(url)).body())
                .asString(UTF_8)
                .isEqualTo("1");
    }

    private void assertUnsent(Egress egress, String url, String cause) {
        rig.transport = rig.transport(egress);
        assertThat(rig.call(url).failure())
                .isEqualTo(new Transport.Failure(Transport.Failure.Kind.NETWORK, false, cause));
        assertThatThrownBy(() -> new JdkOutbound(egress).send(request(url)))
                .isInstanceOf(IOException.class)
                .hasMessage(cause);
    }
}
