package dev.sluice.auth.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.fixture.Loopback;
import dev.sluice.auth.fixture.ManualClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names are resolved from a list, and whatever is fetched is fetched from a loopback server. */
class MetadataDocumentsTest {
    private static final String ID = "https://app.example/client.json";
    private static final String PUBLIC = "93.184.215.14";
    private static final String DOCUMENT =
            "{'client_id':'" + ID + "','client_name':'App','redirect_uris':['http://localhost/cb']}";

    @RegisterExtension
    final Loopback site = new Loopback();

    private final ManualClock clock = new ManualClock();
    private final Deque<String> answers = new ArrayDeque<>(List.of(PUBLIC));
    private final MetadataDocuments documents = new MetadataDocuments(this::fetch, host -> resolve(), clock);

    @Test
    void aDocumentDescribesItsClientAndIsKeptForAWhile() {
        site.answer("/client.json", 200, DOCUMENT);
        assertThat(documents.get(ID)).isEqualTo(new Client(ID, "App", List.of("http://localhost/cb"), null));
        documents.get(ID);
        assertThat(site.received("/client.json")).hasSize(1);
        clock.advance(Duration.ofMinutes(5));
        documents.get(ID);
        assertThat(site.received("/client.json")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "0.0.0.0",
                "10.1.2.3",
                "172.31.0.1",
                "192.168.1.1",
                "169.254.169.254",
                "100.100.100.200",
                "168.63.129.16",
                "255.255.255.255",
                "::1",
                "::",
                "fd00:ec2::254",
                "fe80::1",
                "::ffff:10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                PUBLIC + " 10.0.0.1"
            })
    void anInternalAddressIsNeverAsked(String addresses) {
        answers.addFirst(addresses);
        assertRefused(ID, "not on the public internet");
        assertThat(site.received("/client.json")).isEmpty();
    }

    @Test
    void aPublicAddressOfEitherFamilyPasses() throws UnknownHostException {
        assertThat(InetAddress.getAllByName("2606:4700::1111")).allMatch(PublicAddresses::include);
        assertThat(InetAddress.getAllByName("172.32.0.1")).allMatch(PublicAddresses::include);
    }

    @Test
    void aReplyIsDroppedIfTheNameHasTurnedInternal() {
        site.answer("/client.json", 200, DOCUMENT);
        answers.add("10.0.0.1");
        assertRefused(ID, "not on the public internet");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://app.example",
                "https://app.example/",
                "https://app.example:8443/c",
                "https://u@app.example/c",
                "https://app.example/a/../c",
                "https://app.example/c?x",
                "https://[::1]/c",
                "https://a..b/c"
            })
    void onlyAPlainHttpsUrlIsAnId(String id) {
        assertRefused(id, "its URL must");
    }

    @Test
    void aDocumentMustBeItsOwnAndPublicAndNotARedirect() {
        site.answer("/client.json", 200, DOCUMENT.replace("app.example", "other.example"));
        assertRefused(ID, "its own URL");
        site.answer("/client.json", 200, DOCUMENT.replace("{", "{'token_endpoint_auth_method':'client_secret_post',"));
        assertRefused(ID, "must be none");
        site.answer("/client.json", 302, DOCUMENT);
        assertRefused(ID, "HTTP 302");
    }

    private Fetcher.Reply fetch(URI url, List<InetAddress> addresses, Duration timeout) throws IOException {
        assertThat(addresses).map(InetAddress::getHostAddress).containsExactly(PUBLIC);
        HttpResponse<byte[]> reply = site.outbound()
                .send(HttpRequest.newBuilder(URI.create(site.url() + url.getPath()))
                        .timeout(timeout)
                        .build());
        return new Fetcher.Reply(reply.statusCode(), List.of(), reply.body());
    }

    /** Literals only, so no name server is asked. The last answer repeats. */
    private InetAddress[] resolve() throws UnknownHostException {
        List<InetAddress> addresses = new ArrayList<>();
        for (String literal : (answers.size() > 1 ? answers.remove() : answers.element()).split(" ", -1)) {
            addresses.add(InetAddress.getByName(literal));
        }
        return addresses.toArray(InetAddress[]::new);
    }

    private void assertRefused(String id, String why) {
        assertThatThrownBy(() -> documents.get(id))
                .isInstanceOf(OAuthException.class)
                .hasMessageContaining(why);
    }
}
